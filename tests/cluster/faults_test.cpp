#include <spdlog/spdlog.h>

#include "cluster/test_zone.hpp"

namespace hearsay::cluster {
namespace {

constexpr int ring_size = 3;

std::string ring_world(int index) {
    return R"(
map: {size: [8, 4]}
concepts: {secret: {half_life: forever}}
behaviors:
  running:
    grab: {do: take, target: parcel, if: not carrying(parcel) and distance(target) < 1, weight: 2}
    let_go: {do: drop, if: carrying(parcel) and random() < 0.2, weight: 2}
    run: {do: move, to: 'point(7.5, 2)'}
kinds:
  runner: {speed: 8, radius: 0.1, sight: {range: 3, angle: 360}, behavior: running}
  parcel: {portable: true}
spawn: [{kind: runner, count: 3, at: [1, 2]}, {kind: parcel, count: 3, at: [1, 2]}]
portals: [{area: [6, 0, 8, 4], at: [1, 2], zone: z)" +
           std::to_string((index + 1) % ring_size) + "}]";
}

/// Three zones in a ring, and a broker that loses, repeats and reorders.
class Ring {
public:
    explicit Ring(uint64_t seed) : rng_(seed) {
        for (int index = 0; index < ring_size; ++index) {
            TestZone& zone = zones_.emplace_back("z" + std::to_string(index), index + 1, ring_world(index));
            for (const Body& body : zone.simulation().scene().bodies) {
                const auto strength = static_cast<float>(secrets.size() + 1);
                const command::PlantMemory plant{.agent = body.id, .concept_name = "secret", .strength = strength};
                secrets[body.id] = zone.apply(plant).ok() ? strength : 0;
            }
            zone.update(0);
            zone.save();
        }
    }

    void suffer() {
        now_s_ += 0.1;
        for (TestZone& zone : zones_) {
            if (rng_.below(8) == 0) continue;
            deliver_some(zone);
            if (rng_.below(60) == 0) zone.crash();
            for (const Envelope& envelope : zone.update(now_s_)) post(envelope);
            if (rng_.below(4) == 0) zone.save();
            if (rng_.below(60) == 0) zone.crash();
        }
        if (rng_.below(200) == 0) in_flight_.clear();
    }

    /// Shuts the portals, and lets those on their way arrive.
    void settle() {
        for (TestZone& zone : zones_) zone.options.max_waiting = 0;
        run_together({&zones_[0], &zones_[1], &zones_[2]}, now_s_, 9);
    }

    std::multimap<EntityId, float> gauges() const {
        std::multimap<EntityId, float> found;
        for (const TestZone& zone : zones_) {
            std::map<EntityId, float> strengths;
            for (const why::Holder& holder : zone.simulation().holders(ConceptId{0}))
                strengths[holder.agent] = holder.strength;
            for (const Body& body : zone.simulation().scene().bodies)
                if (body.id != invalid_entity) found.emplace(body.id, strengths[body.id]);
        }
        return found;
    }

    uint64_t crossings() const {
        uint64_t count = 0;
        for (const TestZone& zone : zones_)
            for (const auto& [name, outbox] : zone.transfer_state().outboxes) count += outbox.last_number;
        return count;
    }

    std::map<EntityId, float> secrets;  ///< 0 for a parcel.

private:
    void post(const Envelope& envelope) {
        for (const TestZone& zone : zones_) {
            const std::string& name = zone.transfer_state().self.name;
            if ((envelope.to == name || (envelope.to.empty() && rng_.below(4) == 0)) && rng_.below(5) > 0)
                in_flight_.push_back({name, envelope.zone_message});
        }
    }

    void deliver_some(TestZone& zone) {
        std::erase_if(in_flight_, [&](const Envelope& envelope) {
            if (envelope.to != zone.transfer_state().self.name || rng_.below(3) > 0) return false;
            zone.receive(envelope, now_s_);
            return rng_.below(3) > 0;
        });
    }

    TestRandom rng_;
    double now_s_ = 0;
    std::deque<TestZone> zones_;
    std::vector<Envelope> in_flight_;
};

TEST(HandOff, TotalsAreConservedWhenKilledAtAnyStepAndTheBrokerLosesRepeatsAndReorders) {
    spdlog::set_level(spdlog::level::err);
    uint64_t crossings = 0;
    for (uint64_t seed = 1; seed <= 20; ++seed) {
        Ring ring(seed);
        for (int step = 0; step < 600; ++step) {
            ring.suffer();
            const std::multimap<EntityId, float> gauges = ring.gauges();
            for (const auto& [id, secret] : gauges) ASSERT_EQ(gauges.count(id), 1) << "seed " << seed;
        }
        ring.settle();
        ASSERT_THAT(ring.gauges(), testing::ElementsAreArray(ring.secrets)) << "seed " << seed;
        crossings += ring.crossings();
    }
    EXPECT_GT(crossings, 500);
}

}  // namespace
}  // namespace hearsay::cluster
