#include "training/episode.hpp"

#include "sim/simulation.hpp"
#include "training/skill_rules.hpp"

namespace hearsay::training {
namespace {

/// Observes the scene after each tick and accumulates the EpisodeStats.
class EpisodeRecorder {
public:
    EpisodeRecorder(const Environment& environment, const Scene& scene, EpisodeTrace* trace)
        : rules_(*environment.asset.rules),
          learners_(environment.learners),
          steering_(*environment.learner().steering),
          scene_(scene),
          trace_(trace) {
        for (const Kind& kind : rules_.kinds)
            if (is(rules_.kinds.id_of(kind), steering_.avoid)) widest_m_ = std::max(widest_m_, kind.radius_m);
    }

    void watch_tick() {
        for (const Event& event : scene_.events)
            if (!rules_.traits_of(event.action).is_death() && learners_.has(event.actor_kind) &&
                is(event.target_kind, steering_.food))
                count(record_.meals, &EpisodeTrace::meals, event.position.flat());
        for (const DespawnEvent& despawned : scene_.despawns)
            if (learners_.has(despawned.kind) && despawned.cause != DespawnEvent::Cause::expired)
                count(record_.deaths, &EpisodeTrace::deaths, despawned.position.flat());
        colliding_.resize(scene_.bodies.size());
        for (Slot slot = 0; slot < scene_.bodies.size(); ++slot) {
            const Body& body = scene_.bodies[slot];
            if (body.id == invalid_entity) continue;
            if (learners_.has(body.kind)) {
                watch_learner(slot, body);
            } else if (trace_ != nullptr && is(body.kind, steering_.predator)) {
                trace_->predators[body.id].push_back(body.position.flat());
            }
        }
    }

    const EpisodeStats& record() const { return record_; }

private:
    bool is(KindId kind, LabelId name) const { return name != none<LabelId> && rules_.labels[name].kinds.has(kind); }

    void count(double& total, std::vector<Vec2> EpisodeTrace::* positions, Vec2 position) {
        ++total;
        if (trace_ != nullptr) (trace_->*positions).push_back(position);
    }

    void watch_learner(Slot slot, const Body& body) {
        record_.minutes += 1 / (60.0 * rules_.tick_rate);
        if (trace_ != nullptr) trace_->learners[body.id].push_back(body.position.flat());
        const bool was_colliding = colliding_[slot] == body.id;
        const float reach_m = rules_.kinds[body.kind].radius_m + (was_colliding ? parted_gap_m : collision_gap_m);
        bool collides = false;
        scene_.for_each_near(body.position.flat(), reach_m + widest_m_, [&](Slot other, Vec2 position) {
            const KindId kind = scene_.bodies[other].kind;
            collides = collides || (other != slot && is(kind, steering_.avoid) &&
                                    rules_.metric(Position::at(position, scene_.bodies[other].position.z),
                                                  body.position) < reach_m + rules_.kinds[kind].radius_m);
        });
        if (collides && !was_colliding) count(record_.collisions, &EpisodeTrace::collisions, body.position.flat());
        colliding_[slot] = collides ? body.id : invalid_entity;
    }

    const Rulebook& rules_;
    const KindSet& learners_;
    const Steering& steering_;
    const Scene& scene_;
    EpisodeTrace* trace_;
    float widest_m_ = 0;
    std::vector<EntityId> colliding_;  ///< By slot: the entity's id while it is in a collision.
    EpisodeStats record_;
};

}  // namespace

EpisodeStats& EpisodeStats::operator+=(const EpisodeStats& other) {
    return *this = {minutes + other.minutes, meals + other.meals, collisions + other.collisions, deaths + other.deaths};
}

double EpisodeStats::score() const {
    return a_minute(meal_points * meals + collision_points * collisions + death_points * deaths);
}

EpisodeStats run_episode(const Environment& environment, const std::shared_ptr<const SteeringPolicy>& policy,
                         uint64_t seed, double length_s, EpisodeTrace* trace) {
    WorldAsset asset = environment.asset;
    for (const KindId kind : environment.learners.members()) asset.policies[kind] = policy;
    Simulation simulation(std::move(asset), {.seed = seed});
    EpisodeRecorder recorder(environment, simulation.scene(), trace);
    for (Ticks left = simulation.rules().ticks(length_s); left > 0; --left) {
        simulation.tick();
        recorder.watch_tick();
    }
    return recorder.record();
}

}  // namespace hearsay::training
