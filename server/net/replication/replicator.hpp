#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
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

/// Quantization scale: fine enough to extrapolate for a second, coarse enough that walking speed fits in a byte.
constexpr int units_per_metre(int tick_rate) { return std::max(200, 10 * tick_rate); }

/// A position, velocity or direction, quantized to the protocol's integers.
struct QuantizedVec2 {
    int32_t x = 0, y = 0;

    friend bool operator==(QuantizedVec2, QuantizedVec2) = default;
};

/// A value that clients extrapolate linearly from tick `since`.
struct ExtrapolatedValue {
    double value = 0, per_second = 0;
    Tick since = 0;
    bool changed = false;
};

/// An entity's state as predicted by every client that has it in view.
struct ReplicatedState {
    EntityId id = invalid_entity, target_id = invalid_entity;
    QuantizedVec2 position, velocity, facing;
    QuantizedVec2 correction;  ///< The position delta of the last move update.
    KindId kind{};
    ActionId action{};
    TaskId task = none<TaskId>;
    Slot target = no_slot, holds = no_slot;
    float last_progress = 0;  ///< The true progress a tick ago, from which the rate is derived.
    ExtrapolatedValue progress;
};

/// The vertical part of a ReplicatedState. Used only on mesh terrain.
struct ReplicatedHeight {
    int32_t z = 0, velocity = 0;
    int32_t correction = 0;  ///< The `z` delta of the last move update.
    bool changed = false;    ///< Whether the last move update changed `z` or `velocity`.
    float true_z = 0;        ///< The exact height at `position`.
};

/// Dirty flags: what changed in an entity's replicated state in the last tick.
namespace change {
constexpr unsigned ended = 1, moved = 2, turned = 4, doing = 8, holding = 16, stats = 32, task = 64, in_event = 128;
}

/// The replicated stats, in the order that updates index them.
std::vector<StatId> wire_stats(const Rulebook& rules);

/// One replicated stat of one kind.
struct ReplicatedStat {
    StatId stat{};
    uint32_t index = 0;   ///< Index into `wire_stats`.
    uint32_t column = 0;  ///< Index among the kind's.
    double drift = 0, min = 0, max = 0;
    bool is_owners = false;
};

/// State replication with dead reckoning: marks an entity dirty when clients' prediction of it is too far off.
/// Runs once a tick for all clients, and only for entities that some client has in view. Each round calls `begin`,
/// `follow` for all that it counts, `index_events`, and then View::advance for each view.
class Replicator {
public:
    /// Keeps both references. A reload needs a new Replicator.
    Replicator(const Scene& scene, const Rulebook& rules, std::function<std::string(EntityId)> name_of,
               const MeshTerrain* mesh = nullptr);

    /// Returns how many entities are tracked: those that some view wanted in the last round.
    size_t begin();

    /// Updates [first, last) of them. Disjoint ranges may run in parallel.
    void follow(size_t first, size_t last);

    void index_events();

    /// Keeps the slot tracked for another round. This and `admit` are thread-safe.
    void want(Slot slot) {
        const std::atomic_ref flag(wanted_[slot]);
        if (flag.load(std::memory_order_relaxed) == 0) flag.store(1, std::memory_order_relaxed);
    }

    /// Like `want`, but starts tracking the slot if needed.
    void admit(Slot slot);

    const Scene& scene() const { return scene_; }
    const Rulebook& rules() const { return rules_; }
    unsigned changes(Slot slot) const { return changes_[slot]; }
    const ReplicatedState& replicated(Slot slot) const { return by_slot_[slot]->state; }
    ReplicatedHeight replicated_height(Slot slot) const {
        return mesh_ == nullptr ? ReplicatedHeight{} : by_slot_[slot]->height;
    }
    const std::string& name(Slot slot) const { return by_slot_[slot]->name; }

    /// Calls `visit(stat, extrapolated)` for each stat of the kind that a client sees the entity as. With `to_owner`,
    /// that includes those sent only to the client whose avatar it is.
    template <class Visit>
    void for_each_stat(Slot slot, KindId shown_as, bool to_owner, Visit&& visit) const {
        const Tracked& tracked = *by_slot_[slot];
        const std::span<const ReplicatedStat> own = stats_by_kind_[raw(tracked.state.kind)];
        for (const ReplicatedStat& shown : stats_by_kind_[raw(shown_as)]) {
            if (shown.is_owners && !to_owner) break;
            if (shown_as == tracked.state.kind) {
                visit(shown, tracked.stats[shown.column]);
            } else if (const auto same = std::ranges::find(own, shown.stat, &ReplicatedStat::stat); same != own.end()) {
                visit(shown, tracked.stats[same->column]);
            } else {
                visit(shown, ExtrapolatedValue{rules_.kinds[shown_as].stats[shown.stat].value_or(0)});
            }
        }
    }

    DespawnEvent::Cause despawn_cause(EntityId id) const;

    /// Appends the indexes in Scene::events of the events with this entity as actor or target.
    void find_events(EntityId id, std::vector<uint32_t>& found) const;

private:
    /// What is kept of an entity while it is in some view.
    struct Tracked {
        Slot slot = no_slot;
        ReplicatedState state;
        std::vector<ExtrapolatedValue> stats;
        ReplicatedHeight height;
        std::string name;
    };

    QuantizedVec2 quantize(Vec2 value) const;
    double extrapolate(const ExtrapolatedValue& extrapolated) const;
    Tracked& start(Slot slot);
    unsigned follow_motion(ReplicatedState& replicated, const Body& body, bool must_move) const;
    unsigned follow_on_mesh(Tracked& tracked) const;
    unsigned follow_action(ReplicatedState& replicated, const Body& body) const;
    unsigned follow_task(ReplicatedState& replicated, const Body& body, bool is_far) const;
    unsigned follow_stats(Tracked& tracked) const;

    const Scene& scene_;
    const Rulebook& rules_;
    const MeshTerrain* mesh_;
    std::function<std::string(EntityId)> name_of_;
    float units_per_m_, tick_s_;
    std::vector<std::vector<ReplicatedStat>> stats_by_kind_;  ///< By kind.
    Tick tick_;
    int32_t elapsed_ = 0;  ///< Ticks since the last round: 0 while paused.

    // Indexed by slot. The flags are separate arrays because every view reads them for all its members.
    std::vector<uint8_t> wanted_, changes_;
    std::vector<Tracked*> by_slot_;

    std::deque<Tracked> storage_;
    std::vector<Tracked*> tracked_, unused_;  ///< Each of `storage_` is in one of the two.
    std::vector<Slot> in_events_;             ///< Flagged in `changes_`, tracked or not.
    std::mutex admitting_;

    std::unordered_map<EntityId, DespawnEvent::Cause> causes_;
    std::vector<std::pair<EntityId, uint32_t>> events_by_entity_;  ///< Sorted.
};

}  // namespace hearsay::net
