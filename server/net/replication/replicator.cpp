#include "net/replication/replicator.hpp"

#include <algorithm>
#include <cmath>
#include "space/mesh/mesh_terrain.hpp"

namespace hearsay::net {
namespace {

constexpr float position_tolerance_m = 0.1F;
constexpr float cosine_of_facing_tolerance = 0.9659F;  // 15 degrees.
constexpr float drift_tolerance_s = 0.1F;
constexpr float progress_tolerance = 0.02F;
constexpr float facing_length = 60;  // The largest length at which each component encodes in one byte.

Vec2 as_vector(QuantizedVec2 units) { return {static_cast<float>(units.x), static_cast<float>(units.y)}; }

QuantizedVec2 rounded(Vec2 value) {
    constexpr float maximum = 1e9F;  // So that no sum or difference of two overflows.
    const auto whole = [&](float part) { return static_cast<int32_t>(std::rint(std::clamp(part, -maximum, maximum))); };
    return {whole(value.x), whole(value.y)};
}

QuantizedVec2 facing_of(const Body& body) { return rounded(direction_or(body.heading, {1, 0}) * facing_length); }

bool faces(QuantizedVec2 facing, Vec2 heading) {
    return dot(as_vector(facing), heading) >= cosine_of_facing_tolerance * length(as_vector(facing));
}

// Not every client's language keeps the bits of a NaN, and the checksum is of bits.
double sendable(double value) { return std::isnan(value) ? 0 : value; }

std::vector<ReplicatedStat> replicated_stats_of(const Kind& kind, const Rulebook& rules,
                                                std::span<const StatId> stats) {
    std::vector<ReplicatedStat> shown;
    for (uint32_t index = 0; index < stats.size(); ++index) {
        const StatId stat = stats[index];
        if (!kind.stats[stat]) continue;
        const auto drift = std::ranges::find(kind.drift, stat, &StatValue::stat);
        shown.push_back({stat, index, static_cast<uint32_t>(shown.size()), drift == kind.drift.end() ? 0 : drift->value,
                         rules.stats[stat].min, rules.stats[stat].max, rules.stats[stat].to_owner});
    }
    return shown;
}

}  // namespace

std::vector<StatId> wire_stats(const Rulebook& rules) {
    std::vector<StatId> stats = rules.visible_stats;
    std::erase_if(stats, [&](StatId stat) { return rules.stats[stat].to_owner; });
    stats.insert(stats.end(), rules.owner_stats.begin(), rules.owner_stats.end());
    return stats;
}

Replicator::Replicator(const Scene& scene, const Rulebook& rules, std::function<std::string(EntityId)> name_of,
                       const MeshTerrain* mesh)
    : scene_(scene),
      rules_(rules),
      mesh_(mesh),
      name_of_(std::move(name_of)),
      units_per_m_(static_cast<float>(units_per_metre(rules.tick_rate))),
      tick_s_(rules.seconds(1)),
      tick_(scene.tick) {
    const std::vector<StatId> stats = wire_stats(rules);
    for (const Kind& kind : rules.kinds) stats_by_kind_.push_back(replicated_stats_of(kind, rules, stats));
}

size_t Replicator::begin() {
    elapsed_ = static_cast<int32_t>(scene_.tick - std::exchange(tick_, scene_.tick));
    const size_t slots = std::max(scene_.bodies.size(), by_slot_.size());
    wanted_.resize(slots);
    changes_.resize(slots);
    by_slot_.resize(slots);
    for (const Slot slot : in_events_) changes_[slot] = 0;
    in_events_.clear();
    std::erase_if(tracked_, [&](Tracked* tracked) {
        const Slot slot = tracked->slot;
        changes_[slot] = 0;
        // One that ended has left `by_slot_`, where another may be by now.
        if (by_slot_[slot] == tracked) {
            if (std::exchange(wanted_[slot], 0) != 0) return false;
            by_slot_[slot] = nullptr;
        }
        unused_.push_back(tracked);
        return true;
    });
    causes_.clear();
    if (!tracked_.empty())
        for (const DespawnEvent& despawned : scene_.despawns) causes_[despawned.id] = despawned.cause;
    return tracked_.size();
}

void Replicator::follow(size_t first, size_t last) {
    for (Tracked* const tracked : std::span(tracked_).subspan(first, last - first)) {
        const Slot slot = tracked->slot;
        ReplicatedState& replicated = tracked->state;
        const Body body = scene_.body_now(slot);
        if (body.id != replicated.id) {
            by_slot_[slot] = nullptr;
            changes_[slot] = change::ended;
            continue;
        }
        const unsigned motion = mesh_ == nullptr ? follow_motion(replicated, body, false) : follow_on_mesh(*tracked);
        changes_[slot] =
            static_cast<uint8_t>(motion | follow_action(replicated, body) |
                                 follow_task(replicated, body, scene_.is_far(slot)) | follow_stats(*tracked));
    }
}

void Replicator::admit(Slot slot) {
    want(slot);
    const std::atomic_ref tracked(by_slot_[slot]);
    if (tracked.load(std::memory_order_acquire) != nullptr) return;
    const std::scoped_lock lock(admitting_);
    if (tracked.load(std::memory_order_relaxed) == nullptr) tracked.store(&start(slot), std::memory_order_release);
}

Replicator::Tracked& Replicator::start(Slot slot) {
    if (unused_.empty()) unused_.push_back(&storage_.emplace_back());
    Tracked& tracked = *tracked_.emplace_back(unused_.back());
    unused_.pop_back();
    const Body body = scene_.body_now(slot);
    tracked.slot = slot;
    tracked.state = {.id = body.id,
                     .target_id = body.target,
                     .position = quantize(body.position.flat()),
                     .velocity = quantize(body.velocity * tick_s_),
                     .facing = facing_of(body),
                     .kind = body.kind,
                     .action = body.action,
                     .task = body.task,
                     .target = scene_.slot_of(body.target),
                     .holds = body.holds,
                     .last_progress = body.progress,
                     .progress = {body.progress, 0, tick_}};
    tracked.stats.clear();
    for (const ReplicatedStat& shown : stats_by_kind_[raw(body.kind)])
        tracked.stats.push_back({sendable(scene_.stat_now(slot, shown.stat, rules_)), shown.drift, tick_});
    tracked.name = name_of_(body.id);
    if (mesh_ == nullptr) return tracked;
    tracked.height = {.z = quantize({body.position.z, 0}).x, .true_z = body.position.z};
    return tracked;
}

QuantizedVec2 Replicator::quantize(Vec2 value) const { return rounded(value * units_per_m_); }

double Replicator::extrapolate(const ExtrapolatedValue& extrapolated) const {
    return extrapolated.value +
           extrapolated.per_second * static_cast<double>(tick_ - extrapolated.since) / rules_.tick_rate;
}

unsigned Replicator::follow_on_mesh(Tracked& tracked) const {
    const Body body = scene_.body_now(tracked.slot);
    ReplicatedHeight& replicated_height = tracked.height;
    const float z = body.position.z;
    const float rise_m = z - std::exchange(replicated_height.true_z, z);
    replicated_height.z += replicated_height.velocity * elapsed_;
    const bool is_off = std::abs(static_cast<float>(replicated_height.z) / units_per_m_ - z) > position_tolerance_m;
    const unsigned changes = follow_motion(tracked.state, body, is_off);
    if ((changes & change::moved) == 0) return changes;
    // Extrapolate height on a slope, but not after a stair step or a teleport.
    const bool goes_on = std::abs(rise_m) <= 1.05F * length(body.velocity) * tick_s_;
    const auto [now, velocity] = quantize({z, goes_on ? rise_m : 0});
    replicated_height.correction = now - std::exchange(replicated_height.z, now);
    replicated_height.changed =
        std::exchange(replicated_height.velocity, velocity) != velocity || replicated_height.correction != 0;
    return changes;
}

unsigned Replicator::follow_motion(ReplicatedState& replicated, const Body& body, bool must_move) const {
    unsigned changes = 0;
    replicated.position = {replicated.position.x + replicated.velocity.x * elapsed_,
                           replicated.position.y + replicated.velocity.y * elapsed_};
    if (must_move || distance_squared(as_vector(replicated.position), body.position.flat() * units_per_m_) >
                         square(position_tolerance_m * units_per_m_)) {
        const QuantizedVec2 position = quantize(body.position.flat());
        replicated.correction = {position.x - replicated.position.x, position.y - replicated.position.y};
        replicated.position = position;
        replicated.velocity = quantize(body.velocity * tick_s_);
        if (replicated.velocity != QuantizedVec2{}) replicated.facing = replicated.velocity;
        changes |= change::moved;
    }
    if (!faces(replicated.facing, body.heading)) {
        replicated.facing = facing_of(body);
        changes |= change::turned;
    }
    return changes;
}

unsigned Replicator::follow_action(ReplicatedState& replicated, const Body& body) const {
    const bool is_same = std::exchange(replicated.target_id, body.target) == body.target &&
                         replicated.target != no_slot && !scene_.has_disguises && !causes_.contains(body.target);
    const Slot target =
        is_same ? replicated.target : (body.target == invalid_entity ? no_slot : scene_.slot_of(body.target));
    unsigned changes = 0;
    if (std::exchange(replicated.action, body.action) != body.action) changes |= change::doing;
    if (std::exchange(replicated.target, target) != target) changes |= change::doing;
    if (std::exchange(replicated.holds, body.holds) != body.holds) changes |= change::holding;
    return changes;
}

unsigned Replicator::follow_task(ReplicatedState& replicated, const Body& body, bool is_far) const {
    // A far worker's progress comes in steps, which give no rate.
    const float change_in_tick = is_far ? 0 : body.progress - replicated.last_progress;
    replicated.last_progress = body.progress;
    if (std::exchange(replicated.task, body.task) != body.task) {
        replicated.progress = {body.progress, 0, tick_};
        return change::task;
    }
    if (body.task == none<TaskId>) return 0;
    if (std::abs(std::min(extrapolate(replicated.progress), 1.0) - body.progress) <= progress_tolerance) return 0;
    replicated.progress = {body.progress, std::max(change_in_tick, 0.F) / tick_s_, tick_};
    return change::task;
}

unsigned Replicator::follow_stats(Tracked& tracked) const {
    unsigned changes = 0;
    for (const ReplicatedStat& shown : stats_by_kind_[raw(tracked.state.kind)]) {
        ExtrapolatedValue& extrapolated = tracked.stats[shown.column];
        const double truth = sendable(scene_.stat_now(tracked.slot, shown.stat, rules_));
        const double believed = std::clamp(extrapolate(extrapolated), shown.min, shown.max);
        extrapolated.changed = std::abs(believed - truth) > std::abs(shown.drift) * drift_tolerance_s;
        if (!extrapolated.changed) continue;
        extrapolated = {truth, shown.drift, tick_, true};
        changes = change::stats;
    }
    return changes;
}

void Replicator::index_events() {
    events_by_entity_.clear();
    if (elapsed_ == 0) return;
    for (uint32_t index = 0; index < scene_.events.size(); ++index) {
        for (const EntityId id : {scene_.events[index].actor, scene_.events[index].target}) {
            if (id == invalid_entity) continue;
            events_by_entity_.emplace_back(id, index);
            if (const Slot slot = scene_.slot_of(id); slot != no_slot) {
                changes_[slot] |= change::in_event;
                in_events_.push_back(slot);
            }
        }
    }
    std::ranges::sort(events_by_entity_);
}

void Replicator::find_events(EntityId id, std::vector<uint32_t>& found) const {
    auto entry = std::ranges::lower_bound(events_by_entity_, std::pair{id, uint32_t{0}});
    for (; entry != events_by_entity_.end() && entry->first == id; ++entry) found.push_back(entry->second);
}

DespawnEvent::Cause Replicator::despawn_cause(EntityId id) const {
    const auto found = causes_.find(id);
    return found == causes_.end() ? DespawnEvent::Cause::removed : found->second;
}

}  // namespace hearsay::net
