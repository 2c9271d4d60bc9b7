#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/scene.hpp"
#include "rules/rulebook.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {

/// Fine enough that a velocity holds for a second, and coarse enough that a walker's fits in a byte.
constexpr int units_per_metre(int tick_rate) { return std::max(200, 10 * tick_rate); }

/// A place, a velocity or a direction in the wire's whole numbers.
struct QuantizedVec2 {
    int32_t x = 0, y = 0;

    friend bool operator==(QuantizedVec2, QuantizedVec2) = default;
};

/// A number that clients run on by themselves.
struct ExtrapolatedValue {
    double value = 0, per_second = 0;
    Tick since = 0;
    bool changed = false;
};

/// An entity as every client that has it in view believes it to be.
struct ReplicatedState {
    EntityId id = invalid_entity, target_id = invalid_entity;
    QuantizedVec2 position, velocity, facing;
    QuantizedVec2 correction;  ///< What the last move added to the place.
    KindId kind{};
    ActionId action{};
    TaskId task = none<TaskId>;
    Slot target = no_slot, holds = no_slot;
    float last_progress = 0;  ///< The truth a tick ago, which gives the rate.
    ExtrapolatedValue progress;
};

/// A track's height. Only a mesh has any.
struct ReplicatedHeight {
    int32_t z = 0, velocity = 0;
    int32_t correction = 0;  ///< What the last move added to `z`.
    bool changed = false;    ///< By the last move.
    Vec2 position;           ///< The body's, a tick ago.
    float true_z = 0;        ///< Of that place.
};

/// Bits that say what happened to a track in the last tick.
namespace change {
constexpr unsigned ended = 1, moved = 2, turned = 4, doing = 8, holding = 16, stats = 32, task = 64, in_event = 128;
}

/// The stats that clients are told of, in the order that updates index them.
std::vector<StatId> wire_stats(const Rulebook& rules);

/// One of those, for one kind.
struct ReplicatedStat {
    StatId stat{};
    uint32_t index = 0;  ///< Among `wire_stats`.
    double drift = 0, min = 0, max = 0;
    bool is_owners = false;
};

/// Decides what clients must be told of each entity: once a tick, however many are watching, and only for those that
/// someone is. Each round goes `begin`, `follow` for every slot, `index_events`, and then the views' turns.
class Replicator {
public:
    /// Keeps both references. A reload needs a new Replicator.
    Replicator(const Scene& scene, const Rulebook& rules, std::function<std::string(EntityId)> name_of,
               const MeshTerrain* mesh = nullptr);

    void begin();

    /// Slots [first, last). Ranges that do not overlap may be followed at once.
    void follow(Slot first, Slot last);

    void index_events();

    /// Keeps the slot tracked for another round. Any number of threads may call this and `admit`.
    void want(Slot slot) {
        const std::atomic_ref flag(wanted_[slot]);
        if (flag.load(std::memory_order_relaxed) == 0) flag.store(1, std::memory_order_relaxed);
    }

    /// The same, for a slot that may not be tracked yet.
    void admit(Slot slot);

    const Scene& scene() const { return scene_; }
    const Rulebook& rules() const { return rules_; }
    unsigned changes(Slot slot) const { return changes_[slot]; }
    const ReplicatedState& replicated(Slot slot) const { return replicated_states_[slot]; }
    ReplicatedHeight replicated_height(Slot slot) const {
        return mesh_ == nullptr ? ReplicatedHeight{} : replicated_heights_[slot];
    }
    const std::string& name(Slot slot) const { return names_[slot]; }

    /// `to_owner` when it is for the client whose avatar the entity is.
    std::span<const ReplicatedStat> replicated_stats(KindId kind, bool to_owner) const {
        std::span<const ReplicatedStat> shown = shown_[raw(kind)];
        while (!to_owner && !shown.empty() && shown.back().is_owners) shown = shown.first(shown.size() - 1);
        return shown;
    }
    const ExtrapolatedValue& extrapolated(Slot slot, const ReplicatedStat& shown) const {
        return extrapolated_values_[value_index(slot, shown)];
    }
    DespawnEvent::Cause despawn_cause(EntityId id) const;

    /// Adds the indexes in Scene::events of those that the entity did or suffered.
    void find_events(EntityId id, std::vector<uint32_t>& found) const;

private:
    size_t value_index(Slot slot, const ReplicatedStat& shown) const { return slot * values_per_slot_ + shown.index; }
    QuantizedVec2 quantize(Vec2 value) const;
    double extrapolate(const ExtrapolatedValue& extrapolated) const;
    void start(Slot slot);
    unsigned follow_motion(ReplicatedState& replicated, const Body& body, bool must_move) const;
    unsigned follow_on_mesh(Slot slot);
    unsigned follow_action(ReplicatedState& replicated, const Body& body) const;
    unsigned follow_task(ReplicatedState& replicated, const Body& body) const;
    unsigned follow_stats(Slot slot);

    const Scene& scene_;
    const Rulebook& rules_;
    const MeshTerrain* mesh_;
    std::function<std::string(EntityId)> name_of_;
    float units_per_m_, tick_s_;
    std::vector<std::vector<ReplicatedStat>> shown_;  ///< By kind.
    size_t values_per_slot_;
    Tick tick_;
    int32_t elapsed_ = 0;  ///< Ticks since the last round: 0 while paused.

    // By slot. The bytes are apart from the tracks because every view reads them for all that it holds.
    std::vector<uint8_t> wanted_, tracked_, changes_;
    std::vector<ReplicatedState> replicated_states_;
    std::vector<ReplicatedHeight> replicated_heights_;
    std::vector<ExtrapolatedValue> extrapolated_values_;
    std::vector<std::string> names_;
    std::mutex admitting_;

    std::unordered_map<EntityId, DespawnEvent::Cause> causes_;
    std::vector<std::pair<EntityId, uint32_t>> events_by_entity_;  ///< Sorted.
};

}  // namespace hearsay::net
