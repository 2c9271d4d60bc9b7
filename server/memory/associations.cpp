#include "memory/associations.hpp"

#include <algorithm>
#include <numbers>

#include "core/fields/hash_fields.hpp"
#include "core/simd/prefetch.hpp"

namespace hearsay {
namespace {

constexpr float position_cell_m = 8;

int position_cell(float coordinate) { return static_cast<int>(std::floor(coordinate / position_cell_m)); }

/// Eviction order: an association that never decays outranks all that do.
std::pair<bool, float> retention_priority(const Association& association, Tick now, const Concepts& concepts) {
    return {concepts[association.concept_id].halvings_per_tick == 0, association.strength_at(now, concepts)};
}

/// A little before it will fall below `min_strength`.
Tick fades_after(const Association& association, const Concepts& concepts) {
    const float rate = concepts[association.concept_id].halvings_per_tick * std::numbers::ln2_v<float>;
    if (rate == 0) return never;
    const float ticks = 0.9999F * exact::log(association.strength / min_strength) / rate;
    return association.stamped + static_cast<Tick>(std::min(ticks, 1e15F)) - 1;
}

constexpr size_t actor_bits = 256;

}  // namespace

size_t Associations::position_bucket(int column, int row) const {
    const uint64_t key = static_cast<uint64_t>(row) * 0x10001 + static_cast<uint64_t>(column);
    return buckets_.size() / 2 + bucket_for(key, buckets_.size() / 2);
}

size_t Associations::position_bucket(Position position) const {
    return position_bucket(position_cell(position.x), position_cell(position.y));
}

bool Associations::remember(const Association& association, Tick now, const Concepts& concepts, EntityId* displaced) {
    const float strength = association.strength_at(now, concepts);
    if (capacity_ == 0 || !(strength > 0)) return false;
    const Link weakest = held_ == capacity_ || now >= sweep_at_ ? sweep_and_find_weakest(now, concepts) : end;
    Association added = association;
    if (const Link same = link_of(added.concept_id, added.actor, added.target); same != end) {
        const float had = slots_[same].held.strength_at(now, concepts);
        // Being told a weaker version changes nothing. Witnessing it again updates the position and the time.
        if (added.source == why::Source::told && strength <= had) return false;
        const bool adds = concepts[added.concept_id].adds && added.source != why::Source::told;
        if (adds || had > strength) {
            added.strength = adds ? had + strength : had;
            added.stamped = now;
        }
        erase(same);
    } else if (held_ == capacity_) {
        if (retention_priority(added, now, concepts) <= retention_priority(slots_[weakest].held, now, concepts))
            return false;
        if (displaced != nullptr) *displaced = slots_[weakest].held.actor;
        erase(weakest);
    }
    insert(added, added.strength_at(now, concepts), now, concepts);
    return true;
}

Associations::Link Associations::sweep_and_find_weakest(Tick now, const Concepts& concepts) {
    Link weakest = end;
    std::pair<bool, float> minimum{true, infinity};
    sweep_at_ = never;
    for (const Chain& chain : by_concept_) {
        while (chain.weakest != end) {
            const auto priority = retention_priority(slots_[chain.weakest].held, now, concepts);
            if (priority.second == 0) {
                erase(chain.weakest);
                has_lost_ = true;
                continue;
            }
            sweep_at_ = std::min(sweep_at_, fades_after(slots_[chain.weakest].held, concepts));
            if (weakest == end || priority < minimum) {
                minimum = priority;
                weakest = chain.weakest;
            }
            break;
        }
    }
    if (has_lost_ && held_ < actor_bits / 4) {
        actors_ = {};
        for (const Chain& chain : by_concept_)
            for (Link at = chain.strongest; at != end; at = slots_[at].weaker) note_actor(slots_[at].held.actor);
    }
    return weakest;
}

void Associations::note_actor(EntityId actor) {
    const size_t bit = bucket_for(raw(actor), actor_bits);
    actors_[bit / lane_count] |= lane_bit(static_cast<int>(bit % lane_count));
}

void Associations::insert(const Association& association, float strength, Tick now, const Concepts& concepts) {
    if (buckets_.empty()) buckets_.assign(size_t{std::max(capacity_ / 2, 1U)} * 2, end);
    by_concept_.reserve(std::min<size_t>(concepts.size(), BlockPool::line_bytes / sizeof(Chain)));
    if (by_concept_.size() <= raw(association.concept_id)) by_concept_.resize(raw(association.concept_id) + size_t{1});
    Link at = free_;
    if (at == end) {
        at = static_cast<Link>(slots_.add(capacity_));
    } else {
        free_ = slots_[at].weaker;
    }

    Chain& chain = by_concept_[raw(association.concept_id)];
    const auto is_stronger = [&](Link other) { return slots_[other].held.strength_at(now, concepts) > strength; };
    Link weaker = chain.weakest != end && is_stronger(chain.weakest) ? end : chain.strongest;
    while (weaker != end && is_stronger(weaker)) weaker = slots_[weaker].weaker;
    Link& from_weaker = weaker == end ? chain.weakest : slots_[weaker].stronger;
    const Link stronger = std::exchange(from_weaker, at);
    (stronger == end ? chain.strongest : slots_[stronger].weaker) = at;
    slots_[at] = {association, stronger, weaker,
                  std::exchange(link_among_actors(association.actor, stronger, weaker), at),
                  std::exchange(buckets_[position_bucket(association.position)], at)};
    ++held_;
    note_actor(association.actor);
    sweep_at_ = std::min(sweep_at_, fades_after(association, concepts));
}

/// The link at which to insert into the actor's list, for an entry with those neighbours in its concept's list.
Associations::Link& Associations::link_among_actors(EntityId actor, Link stronger, Link weaker) {
    Link* link = &buckets_[actor_bucket(actor)];
    if (stronger != end && weaker == end) {
        while (*link != end) link = &slots_[*link].same_actor;
        return *link;
    }
    for (; stronger != end; stronger = slots_[stronger].stronger)
        if (slots_[stronger].held.actor == actor) return slots_[stronger].same_actor;
    return *link;
}

void Associations::erase(Link at) {
    Entry& entry = slots_[at];
    Chain& chain = by_concept_[raw(entry.held.concept_id)];
    (entry.stronger == end ? chain.strongest : slots_[entry.stronger].weaker) = entry.weaker;
    (entry.weaker == end ? chain.weakest : slots_[entry.weaker].stronger) = entry.stronger;
    const auto unchain = [&](size_t bucket, Link Entry::* next) {
        Link* link = &buckets_[bucket];
        while (*link != at) link = &(slots_[*link].*next);
        *link = entry.*next;
    };
    unchain(actor_bucket(entry.held.actor), &Entry::same_actor);
    unchain(position_bucket(entry.held.position), &Entry::same_position);
    entry.weaker = std::exchange(free_, at);
    --held_;
}

/// Empties it, and keeps its storage.
void Associations::reset(int capacity) {
    capacity_ = static_cast<uint32_t>(capacity);
    held_ = 0;
    has_lost_ = false;
    sweep_at_ = never;
    actors_ = {};
    free_ = end;
    slots_.clear();
    by_concept_.clear();
    buckets_.clear();
}

void Associations::forget(ConceptId concept_id, std::optional<EntityId> actor) {
    if (raw(concept_id) >= by_concept_.size()) return;
    for (Link at = by_concept_[raw(concept_id)].strongest; at != end;) {
        const Link next = slots_[at].weaker;
        if (!actor || slots_[at].held.actor == *actor) erase(at);
        at = next;
    }
    has_lost_ = true;
}

std::vector<Association> Associations::take_about(EntityId entity) {
    std::vector<Association> taken;
    for_each_held([&](const Association& held) {
        if (held.actor == entity || held.target == entity) taken.push_back(held);
    });
    for (const Association& held : taken) erase(link_of(held.concept_id, held.actor, held.target));
    has_lost_ |= !taken.empty();
    return taken;
}

Associations::Link Associations::link_of(ConceptId concept_id, EntityId actor, EntityId target) const {
    if (held_ == 0) return end;
    for (Link at = buckets_[actor_bucket(actor)]; at != end; at = slots_[at].same_actor) {
        const Association& held = slots_[at].held;
        if (held.actor == actor && held.target == target && held.concept_id == concept_id) return at;
    }
    return end;
}

const Association* Associations::find(ConceptId concept_id, EntityId actor, EntityId target) const {
    const Link at = link_of(concept_id, actor, target);
    return at == end ? nullptr : &slots_[at].held;
}

unsigned Associations::classes_of(EntityId actor) const {
    const size_t bit = bucket_for(raw(actor), actor_bits);
    if (!has_lane(actors_[bit / lane_count], static_cast<int>(bit % lane_count))) return 0;
    unsigned classes = 0;
    const auto every =
        static_cast<unsigned>(first_lanes(static_cast<int>(std::min(by_concept_.size(), concept_classes))));
    for (Link at = buckets_[actor_bucket(actor)]; at != end && classes != every; at = slots_[at].same_actor)
        if (slots_[at].held.actor == actor) classes |= 1U << concept_class(slots_[at].held.concept_id);
    return classes;
}

const Association* Associations::strongest(ConceptId concept_id, Tick now, const Concepts& concepts) const {
    if (raw(concept_id) >= by_concept_.size()) return nullptr;
    const Link at = by_concept_[raw(concept_id)].strongest;
    return at != end && slots_[at].held.strength_at(now, concepts) > 0 ? &slots_[at].held : nullptr;
}

const Association* Associations::strongest_of(ConceptId concept_id, EntityId actor, Tick now,
                                              const Concepts& concepts) const {
    const Association* held = first_of(concept_id, actor);
    return held != nullptr && held->strength_at(now, concepts) > 0 ? held : nullptr;
}

const Association* Associations::strongest_near(ConceptId concept_id, Position position, float radius_m, Tick now,
                                                const Concepts& concepts, DistanceMetric metric) const {
    if (raw(concept_id) >= by_concept_.size() || !(radius_m >= 0)) return nullptr;
    const Association* found = nullptr;
    float max_value = 0;
    const auto consider = [&](const Association& held) {
        if (held.concept_id != concept_id || metric.squared(held.position, position) > square(radius_m)) return false;
        if (const float strength = held.strength_at(now, concepts); strength > max_value) {
            max_value = strength;
            found = &held;
        }
        return true;
    };
    if (square(2 * radius_m / position_cell_m + 1) > static_cast<float>(held_)) {
        // More cells than associations: go down the concept's chain, where the first that is near is the strongest.
        Link at = by_concept_[raw(concept_id)].strongest;
        while (at != end && !consider(slots_[at].held)) at = slots_[at].weaker;
        return found;
    }
    const Aabb2 box = Aabb2::around(position.flat(), radius_m + 0.01F);
    for (int row = position_cell(box.low.y); row <= position_cell(box.high.y); ++row)
        for (int column = position_cell(box.low.x); column <= position_cell(box.high.x); ++column)
            for (Link at = buckets_[position_bucket(column, row)]; at != end; at = slots_[at].same_position)
                consider(slots_[at].held);
    return found;
}

void Associations::hash_into(Hasher& hasher) const {
    for (const Chain& chain : by_concept_)
        for (Link at = chain.strongest; at != end; at = slots_[at].weaker) hash_fields(hasher, slots_[at].held);
}

void Associations::prefetch_slots() const {
    if (held_ == 0 || is_crowded()) return;
    // A fixed trip count that repeats the last address, since a loop over the real count would be mispredicted.
    const auto* first = reinterpret_cast<const char*>(slots_.front().data());
    const size_t last = slots_.front().size() * sizeof(Entry) - 1;
#pragma GCC unroll 14
    for (size_t at = 0; at < prefetched_slots * sizeof(Entry); at += 64) prefetch_bytes(first + std::min(at, last), 1);
}

void Associations::prefetch_of(EntityId actor) const {
    if (held_ == 0) return;
    if (const Link at = buckets_[actor_bucket(actor)]; at != end) {
        prefetch_bytes(&slots_[at], 1);
        prefetch_bytes(&slots_[at].same_actor, 1);
    }
}

}  // namespace hearsay
