#include "memory/memory.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace hearsay {
namespace {

/// A sighting of a common item is worth keeping only while it says something that the shared copy does not.
bool is_lasting(const Percept& percept, const Kind& kind, const CommonKnowledge& common) {
    const CommonKnowledge::Entry* shared = common.find(EntityRef{percept.id, percept.kind});
    if (shared == nullptr) return kind.known != Known::on_sight;
    return shared->position != percept.position || shared->details != percept.details ||
           !std::equal(shared->stats.begin(), shared->stats.end(), percept.stats);
}

bool has_expired(const Sightings& sightings, Sightings::Index index, const MemoryContext& context) {
    const SightingPage& page = sightings.page_at(index);
    const int lane = Sightings::lane_at(index);
    return !has_lane(page.lasting | page.in_sight, lane) &&
           age_of(page.seen_at[lane], context.now) >= std::max(context.sight_params.forget, 1);
}

LaneMask expired_lanes(const SightingPage& page, const MemoryContext& context) {
    return lanes_as_old_as(page, context.now, std::max(context.sight_params.forget, 1)) &
           ~(page.lasting | page.in_sight);
}

}  // namespace

[[gnu::flatten]] void Memory::note_look(std::span<const Percept> seen, const MemoryContext& context,
                                        std::vector<Percept>* novel) {
    if (novel != nullptr) list_novel(seen, context, *novel);
    const bool is_plain = context.sight_params.trails->empty() && trails_.empty() && seen.size() <= lane_count;
    if (is_plain && sightings_.pages().size() == 1) {
        note_on_one_page(seen, context);
    } else {
        for (SightingPage& page : sightings_.pages()) page.in_sight = 0;
        LaneMask rest = first_lanes(static_cast<int>(seen.size()));
        for (size_t page = 0; is_plain && rest != 0 && page < sightings_.pages().size(); ++page)
            rest = sightings_.refresh(page, seen, rest, context.now, context.rules.metric);
        note_slow_path(seen, rest, context);
    }
    if (sightings_.held_lanes() != 0) carry_items_along(context);
}

/// The fast path: one page and no trails, as most minds have.
void Memory::note_on_one_page(std::span<const Percept> seen, const MemoryContext& context) {
    SightingPage& page = sightings_.pages()[0];
    page.in_sight = 0;
    // Read the ages before writing any, since a vector load would stall on those stores.
    const LaneMask expired = expired_lanes(page, context);
    const LaneMask rest =
        sightings_.refresh(0, seen, first_lanes(static_cast<int>(seen.size())), context.now, context.rules.metric);
    const bool may_hold_rest = (page.used & (page.detailed | page.lasting)) != 0 || page.tops_differ;
    if (may_hold_rest && rest != 0) return note_slow_path(seen, rest, context);
    page.used &= ~expired | page.in_sight;
    if (rest != 0) note_unknown(seen, rest, context);
}

[[gnu::flatten, gnu::noinline]] void Memory::note_unknown(std::span<const Percept> seen, LaneMask which,
                                                          const MemoryContext& context) {
    for_each_lane(which, [&](int at) { note_one_unknown(seen[static_cast<size_t>(at)], context); });
}

void Memory::note_one_unknown(const Percept& percept, const MemoryContext& context) {
    if (const Sightings::Index index = allocate(percept.id, context, false); index != Sightings::absent)
        note_in_sight(index, percept, context);
}

void Memory::note_in_sight(Sightings::Index index, const Percept& percept, const MemoryContext& context) {
    write(index, percept, context, context.now);
    sightings_.page_at(index).in_sight |= lane_bit(Sightings::lane_at(index));
}

[[gnu::noinline]] void Memory::list_novel(std::span<const Percept> seen, const MemoryContext& context,
                                          std::vector<Percept>& novel) const {
    for (const Percept& percept : seen) {
        const Sighting before = recall(percept.id, context);
        if (!before.in_sight || before.action != percept.action) novel.push_back(percept);
    }
}

/// Notes the percepts that `which` has a bit for, and all past the 64th.
[[gnu::noinline]] void Memory::note_slow_path(std::span<const Percept> seen, LaneMask which,
                                              const MemoryContext& context) {
    // Refresh known entities before adding new ones, so that nothing in sight is evicted as stale.
    const auto refresh = [&](size_t at) {
        const Sightings::Index index = sightings_.find(seen[at].id);
        if (index != Sightings::absent) note_in_sight(index, seen[at], context);
        return index != Sightings::absent;
    };
    LaneMask unknown = 0;
    for_each_lane(which, [&](int at) { set_lane(unknown, at, !refresh(static_cast<size_t>(at))); });
    std::vector<size_t> more_unknown;
    for (size_t at = lane_count; at < seen.size(); ++at)
        if (!refresh(at)) more_unknown.push_back(at);
    expire(context);
    if (unknown != 0) note_unknown(seen, unknown, context);
    for (const size_t at : more_unknown) note_one_unknown(seen[at], context);
}

void Memory::note(const Percept& percept, const MemoryContext& context, Tick seen_at) {
    Sightings::Index index = sightings_.find(percept.id);
    if (index == Sightings::absent) index = allocate(percept.id, context, true);
    if (index != Sightings::absent) write(index, percept, context, seen_at);
}

bool Memory::note_told(const Percept& percept, const MemoryContext& context, Ticks age) {
    // Having found it missing counts as a belief too.
    if (const Sighting own = recall(percept.id, context); own.kind != none<KindId> && own.age <= age) return false;
    if (age >= context.sight_params.forget && !is_lasting(percept, context.rules.kinds[percept.kind], context.common))
        return false;
    note(percept, context, context.now - age);
    return true;
}

void Memory::merge_identity(EntityId from, EntityRef into, const MemoryContext& context) {
    drop(from);
    for (Association held : associations_.take_about(from)) {
        if (held.actor == from) std::tie(held.actor, held.actor_kind) = std::pair{into.id, into.kind};
        if (held.target == from) std::tie(held.target, held.target_kind) = std::pair{into.id, into.kind};
        remember(held, context);
    }
}

void Memory::note_gone(EntityId id, const MemoryContext& context) {
    drop(id);
    const CommonKnowledge::Entry* shared = context.common.find(id);
    if (shared == nullptr) return;
    const Sightings::Index index = allocate(id, context, true);
    if (index == Sightings::absent) return;
    sightings_.write(index, shared->to_percept(), context.rules.kinds[shared->kind], context.now);
    SightingPage& page = sightings_.page_at(index);
    page.missing |= lane_bit(Sightings::lane_at(index));
    page.lasting |= lane_bit(Sightings::lane_at(index));
}

void Memory::note_announced(EntityId id, const MemoryContext& context) {
    const Sightings::Index index = sightings_.find(id);
    if (index == Sightings::absent) return;
    const CommonKnowledge::Entry* shared = context.common.find(id);
    if (shared != nullptr && sightings_.at(index, context.now).in_sight) {
        write(index, shared->to_percept(), context, context.now);
    } else {
        drop(id);
    }
}

void Memory::drop(EntityId id) {
    const Sightings::Index index = sightings_.find(id);
    if (index == Sightings::absent) return;
    sightings_.drop(index);
    trails_.drop(id);
}

void Memory::remember(const Association& association, const MemoryContext& context) {
    EntityId displaced = invalid_entity;
    const Association* const held =
        context.rules.detail ? associations_.find(association.concept_id, association.actor, association.target)
                             : nullptr;
    const bool is_new = held == nullptr || held->strength_at(context.now, context.rules.concepts) == 0;
    if (!associations_.remember(association, context.now, context.rules.concepts, &displaced)) return;
    if (is_new) gained_at_ = context.now;
    if (displaced != invalid_entity)
        if (const Sightings::Index index = sightings_.find(displaced); index != Sightings::absent)
            link_to_associations(index);
    if (const Sightings::Index index = sightings_.find(association.actor); index != Sightings::absent)
        sightings_.page_at(index).actor_in[concept_class(association.concept_id)] |=
            lane_bit(Sightings::lane_at(index));
}

Sighting Memory::recall(EntityId id, const MemoryContext& context) const {
    if (id == invalid_entity) return {};
    const Sightings::Index index = sightings_.find(id);
    if (index != Sightings::absent && !has_expired(sightings_, index, context))
        return sightings_.at(index, context.now);
    const CommonKnowledge::Entry* shared = context.common.find(id);
    if (shared == nullptr || (shared->removed && context.kind.forget_removed)) return {.id = id};
    return shared->sighting(context.now);
}

LaneMask Memory::known_lanes(const SightingPage& page, const MemoryContext& context) {
    return page.known() & ~expired_lanes(page, context);
}

/// Those of `lanes` that ViewCone::covers.
LaneMask Memory::lanes_in_cone(const SightingPage& page, LaneMask lanes, Position eye, Vec2 heading, ViewCone cone) {
    LaneMask covered = 0;
    for (int first = 0; first < lane_count && lanes >> first != 0; first += 4) {
        Float4 dx;
        Float4 dy;
        std::memcpy(&dx, &page.x[first], sizeof dx);
        std::memcpy(&dy, &page.y[first], sizeof dy);
        dx -= eye.x;
        dy -= eye.y;
        const Float4 squared = dx * dx + dy * dy;
        const Float4 ahead = dx * heading.x + dy * heading.y;
        const Int4 is_covered = (squared <= square(cone.range_m)) &
                                (ahead * abs(ahead) >= cone.cos_half * std::abs(cone.cos_half) * squared);
        covered |= LaneMask{bits_of(is_covered)} << first;
    }
    return covered & lanes;
}

bool Memory::relies_on(const CommonKnowledge::Entry& entry, const MemoryContext& context) const {
    if (entry.removed && context.kind.forget_removed) return false;
    const Sightings::Index index = sightings_.find(entry.id);
    return index == Sightings::absent || has_expired(sightings_, index, context);
}

Sightings::Index Memory::allocate(EntityId id, const MemoryContext& context, bool force) {
    const Sightings::Index index = sightings_.allocate(id, context.now, context.target, force);
    if (index != Sightings::absent) link_to_associations(index);
    return index;
}

void Memory::link_to_associations(Sightings::Index index) {
    SightingPage& page = sightings_.page_at(index);
    const int lane = Sightings::lane_at(index);
    for (LaneMask& actors : page.actor_in) actors &= ~lane_bit(lane);
    for_each_lane(associations_.classes_of(page.id(lane)), [&](int of) { page.actor_in[of] |= lane_bit(lane); });
}

void Memory::relink() {
    sightings_.for_each(
        [](const SightingPage& page) {
            return page.used & std::reduce(page.actor_in.begin(), page.actor_in.end(), LaneMask{0}, std::bit_or{});
        },
        [&](Sightings::Index index) { link_to_associations(index); });
}

void Memory::write(Sightings::Index index, const Percept& percept, const MemoryContext& context, Tick seen_at) {
    const Kind& kind = context.rules.kinds[percept.kind];
    sightings_.write(index, percept, kind, seen_at);
    set_lane(sightings_.page_at(index).lasting, Sightings::lane_at(index), is_lasting(percept, kind, context.common));
    if (context.sight_params.trails->has(percept.kind)) {
        trails_.observe(percept.id, percept.position, seen_at, context.sight_params.merge_m, context.rules.metric);
    } else if (!trails_.empty()) {
        trails_.drop(percept.id);
    }
}

void Memory::expire(const MemoryContext& context) {
    for (SightingPage& page : sightings_.pages()) page.used &= ~expired_lanes(page, context);
    if (!trails_.empty()) expire_trails(context);
}

[[gnu::noinline]] void Memory::expire_trails(const MemoryContext& context) {
    trails_.forget(context.now - std::max(context.sight_params.forget, 1),
                   [&](EntityId id) { return sightings_.find(id) != Sightings::absent; });
}

/// An item last seen in someone's hands is believed to be wherever they were seen since.
[[gnu::noinline]] void Memory::carry_items_along(const MemoryContext& context) {
    const LaneMask held = sightings_.held_lanes();
    sightings_.for_each([&](const SightingPage& page) { return page.known() & page.detailed & held & ~page.in_sight; },
                        [&](Sightings::Index index) {
                            const Sighting item = sightings_.at(index, context.now);
                            if (!is_with_holder(item)) return;
                            const Sighting holder = recall(item.holder(), context);
                            if (!holder.known || holder.age >= item.age) return;
                            sightings_.set_position(index, holder.position);
                        });
}

}  // namespace hearsay
