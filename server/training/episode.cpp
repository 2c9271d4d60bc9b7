#include "training/episode.hpp"

#include "sim/simulation.hpp"
#include "training/skill_rules.hpp"

namespace hearsay::training {
namespace {

/// Watches a scene from tick to tick, and keeps the Record.
class Umpire {
public:
    Umpire(const Ground& ground, const Scene& scene, Footage* footage)
        : rules_(*ground.asset.rules),
          learners_(ground.learners),
          steering_(*ground.learner().steering),
          scene_(scene),
          footage_(footage) {
        for (const Kind& kind : rules_.kinds)
            if (is(rules_.kinds.id_of(kind), steering_.avoid)) widest_m_ = std::max(widest_m_, kind.radius_m);
    }

    void watch_tick() {
        for (const Event& event : scene_.events)
            if (event.action != builtin::death && learners_.has(event.actor_kind) &&
                is(event.target_kind, steering_.food))
                count(record_.meals, &Footage::meals, event.position);
        for (const DespawnEvent& despawned : scene_.despawns)
            if (learners_.has(despawned.kind) && despawned.cause != DespawnEvent::Cause::expired)
                count(record_.deaths, &Footage::deaths, despawned.position);
        colliding_.resize(scene_.bodies.size());
        for (Slot slot = 0; slot < scene_.bodies.size(); ++slot) {
            const Body& body = scene_.bodies[slot];
            if (body.id == invalid_entity) continue;
            if (learners_.has(body.kind)) {
                watch_learner(slot, body);
            } else if (footage_ != nullptr && is(body.kind, steering_.predator)) {
                footage_->predators[body.id].push_back(body.position);
            }
        }
    }

    const Record& record() const { return record_; }

private:
    bool is(KindId kind, LabelId name) const { return name != none<LabelId> && rules_.labels[name].kinds.has(kind); }

    void count(double& total, std::vector<Vec2> Footage::* positions, Vec2 position) {
        ++total;
        if (footage_ != nullptr) (footage_->*positions).push_back(position);
    }

    void watch_learner(Slot slot, const Body& body) {
        record_.minutes += 1 / (60.0 * rules_.tick_rate);
        if (footage_ != nullptr) footage_->learners[body.id].push_back(body.position);
        const bool was_colliding = colliding_[slot] == body.id;
        const float reach_m = rules_.kinds[body.kind].radius_m + (was_colliding ? parted_gap_m : collision_gap_m);
        bool collides = false;
        scene_.for_each_near(body.position, reach_m + widest_m_, [&](Slot other, Vec2 position) {
            const KindId kind = scene_.bodies[other].kind;
            collides = collides || (other != slot && is(kind, steering_.avoid) &&
                                    rules_.metric(position, body.position) < reach_m + rules_.kinds[kind].radius_m);
        });
        if (collides && !was_colliding) count(record_.collisions, &Footage::collisions, body.position);
        colliding_[slot] = collides ? body.id : invalid_entity;
    }

    const Rulebook& rules_;
    const KindSet& learners_;
    const Steering& steering_;
    const Scene& scene_;
    Footage* footage_;
    float widest_m_ = 0;
    std::vector<EntityId> colliding_;  ///< By slot: its holder, while in a collision.
    Record record_;
};

}  // namespace

Record& Record::operator+=(const Record& other) {
    return *this = {minutes + other.minutes, meals + other.meals, collisions + other.collisions, deaths + other.deaths};
}

double Record::score() const {
    return a_minute(meal_points * meals + collision_points * collisions + death_points * deaths);
}

Record run_episode(const Ground& ground, const std::shared_ptr<const SteeringPolicy>& policy, uint64_t seed,
                   double length_s, Footage* footage) {
    WorldAsset asset = ground.asset;
    for (const KindId kind : ground.learners.members()) asset.policies[kind] = policy;
    Simulation simulation(std::move(asset), {.seed = seed});
    Umpire umpire(ground, simulation.scene(), footage);
    for (Ticks left = simulation.rules().ticks(length_s); left > 0; --left) {
        simulation.tick();
        umpire.watch_tick();
    }
    return umpire.record();
}

}  // namespace hearsay::training
