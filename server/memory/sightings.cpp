#include "memory/sightings.hpp"

#include "core/fields/hash_fields.hpp"

namespace hearsay {

Sightings::Index Sightings::allocate(EntityId id, Tick now, EntityId keep, bool force) {
    Index index = free_slot();
    if (index == absent) {
        const Index kept = find(keep);
        index = stalest(now, kept, false, force ? 0 : 1);
        if (index == absent && stalest(now, kept, false, 0) == absent) index = stalest(now, kept, true, force ? 0 : 1);
        if (index == absent) return absent;
    }
    occupy(index, id, now);
    return index;
}

void Sightings::occupy(Index index, EntityId id, Tick now) {
    SightingPage& page = page_at(index);
    const int lane = lane_at(index);
    page.set_id(lane, id);
    page.seen_at[lane] = stamp_of(now);
    page.used |= lane_bit(lane);
    new_lanes_ |= lane_bit(lane);
    page.in_sight &= ~lane_bit(lane);
    page.lasting &= ~lane_bit(lane);
}

Sightings::Index Sightings::free_slot() {
    size_t number = 0;
    while (number < pages_.size() && pages_[number].used == ~LaneMask{0}) ++number;
    const Index index = index_of(number, number < pages_.size() ? std::countr_one(pages_[number].used) : 0);
    if (index >= capacity_) return absent;
    if (number == pages_.size()) {
        pages_.emplace_back();
        stats_.set_page_count(pages_.size());
    }
    return index;
}

Sightings::Index Sightings::stalest(Tick now, Index keep, bool lasting, Ticks min_age) const {
    Index found = absent;
    for (size_t number = 0; number < pages_.size(); ++number) {
        const SightingPage& page = pages_[number];
        LaneMask lanes = page.used & (lasting ? page.lasting : ~page.lasting);
        if (keep != absent && &page_at(keep) == &page) set_lane(lanes, lane_at(keep), false);
        if (lanes == 0) continue;
        const Ticks age = max_age(page, now, lanes);
        const LaneMask oldest = lanes & lanes_as_old_as(page, now, age);
        if (age < min_age || oldest == 0) continue;
        min_age = age + 1;
        found = index_of(number, std::countr_zero(oldest));
    }
    return found;
}

void Sightings::set_position(Index index, Position position) {
    const size_t page = static_cast<size_t>(index) / lane_count;
    const int lane = lane_at(index);
    pages_[page].x[lane] = position.x;
    pages_[page].y[lane] = position.y;
    if (position.z != 0 || page < heights_.size()) heights_of(page)[lane] = position.z;
}

void Sightings::write(Index index, const Percept& percept, const Kind& kind, Tick seen_at) {
    const auto slot = static_cast<size_t>(index);
    SightingPage& page = page_at(index);
    const int lane = lane_at(index);
    for (const VisibleStat& stat : kind.visible_stats) stats_.hold(stat.visible_index);
    stats_.write(slot / lane_count, lane, percept.stats);
    page.seen_at[lane] = stamp_of(seen_at);
    set_position(index, percept.position);
    page.action[lane] = percept.action;
    set_lane(page.moving, lane, percept.moving);
    page.kind[lane] = percept.kind;
    set_lane(page.missing, lane, false);
    set_lane(page.immobile, lane, kind.speed == 0);
    set_lane(page.detailed, lane, has_details(kind));
    if (!has_details(kind)) return;
    if (details_.size() <= slot) details_.resize(slot + 1);
    details_[slot] = percept.details;
    const bool is_held = percept.details.holder != invalid_entity;
    if (is_held || pages_.size() == 1) set_lane(held_lanes_, lane, is_held);
}

void Sightings::hash_into(Hasher& hasher) const {
    for_each([](const SightingPage& page) { return page.used; },
             [&](Index index) {
                 const Sighting seen = at(index, 0);
                 hasher.add(index, has_lane(page_at(index).lasting, lane_at(index)));
                 hash_fields(hasher, seen);
                 if (seen.details != nullptr) hash_fields(hasher, *seen.details);
                 for (size_t stat = 0; stat < stats_.visible_stats(); ++stat)
                     hasher.add(seen.stat(static_cast<int>(stat)));
             });
}

}  // namespace hearsay
