// Migrates memories to new rules.
#include "memory/migration.hpp"

#include <algorithm>

#include "memory/memory.hpp"
#include "model/remap_fields.hpp"

namespace hearsay {
namespace {

bool associations_stand(const RuleIdRemap& remap) {
    const auto half_life = &Concept::halvings_per_tick;
    return remap.keeps_every<ConceptId>() && remap.keeps_every<KindId>() &&
           std::ranges::mismatch(remap.before.concepts, remap.after.concepts, {}, half_life, half_life).in1 ==
               remap.before.concepts.end();
}

Associations migrated(const Associations& old, const RuleIdRemap& remap, int slots, Tick now) {
    std::vector<Association> kept;
    old.for_each(now, remap.before.concepts, [&](Association held, float /*strength*/) {
        if (remap_association(held, remap, now)) kept.push_back(held);
    });
    // Weakest first, each goes straight to the head of its chain, and equals stay in their order.
    Associations associations(slots);
    std::ranges::reverse(kept);
    for (const Association& held : kept) associations.remember(held, now, remap.after.concepts);
    return associations;
}

/// Moves the sightings that are still worth having into slots laid out for the new rules.
class SightingMigrator {
public:
    SightingMigrator(const Sightings& old, const RuleIdRemap& remap, const MemoryContext& context)
        : old_(old),
          remap_(remap),
          context_(context),
          old_stats_(remap.before.visible_stats.size()),
          stats_(remap.after.visible_stats.size()) {}

    /// Each keeps its slot if the kind still has that slot. Lists the entities that it leaves behind in `lost`.
    Sightings move(std::vector<EntityId>& lost) {
        const int slots = context_.kind.sighting_slots;
        Sightings moved;
        moved.pages().resize(std::min(old_.pages().size(), static_cast<size_t>((slots + lane_count - 1) / lane_count)));
        moved.reset(slots, stats_.size());
        for (const Sightings::Index from : survivors(lost)) {
            const EntityId id = old_.at(from, context_.now).id;
            copy(from, moved, from < slots ? from : moved.allocate(id, context_.now, invalid_entity, false));
        }
        return moved;
    }

private:
    bool had(LaneMask SightingPage::* flag, Sightings::Index index) const {
        return has_lane(old_.page_at(index).*flag, Sightings::lane_at(index));
    }

    bool survives(const Sighting& sighting) const {
        const KindId kind = remap_(sighting.kind);
        if (kind == none<KindId>) return false;
        // A correction needs a shared entry to correct, and a new shared entry is fresher than any private belief.
        if (!sighting.known) return context_.common.find(sighting.id) != nullptr;
        return sighting.in_sight || remap_.after.kinds[kind].known != Known::common ||
               remap_.before.kinds[sighting.kind].known == Known::common;
    }

    bool lasts(Sightings::Index index, const Sighting& sighting) const {
        const Known known = remap_.after.kinds[remap_(sighting.kind)].known;
        return known == remap_.before.kinds[sighting.kind].known ? had(&SightingPage::lasting, index)
                                                                 : known == Known::at_start;
    }

    /// By rising index.
    std::vector<Sightings::Index> survivors(std::vector<EntityId>& lost) const {
        std::vector<Sightings::Index> kept;
        old_.for_each([](const SightingPage& page) { return page.used; },
                      [&](Sightings::Index index) {
                          const Sighting sighting = old_.at(index, context_.now);
                          survives(sighting) ? kept.push_back(index) : lost.push_back(sighting.id);
                      });
        const auto slots = static_cast<size_t>(context_.kind.sighting_slots);
        if (kept.size() <= slots) return kept;
        std::ranges::sort(kept, {}, [&](Sightings::Index index) {
            const Sighting sighting = old_.at(index, context_.now);
            return std::tuple{sighting.id != context_.target, !lasts(index, sighting), sighting.age, index};
        });
        for (; kept.size() > slots; kept.pop_back()) lost.push_back(old_.at(kept.back(), context_.now).id);
        std::ranges::sort(kept);
        return kept;
    }

    void copy(Sightings::Index from, Sightings& moved, Sightings::Index to) {
        const Sighting old = old_.at(from, context_.now);
        for (size_t column = 0; column < old_stats_.size(); ++column)
            old_stats_[column] = old.stat(static_cast<int>(column));
        remap_.remap_visible_stats(old_stats_, old.kind, stats_);
        const Percept percept{.id = old.id,
                              .position = old.position,
                              .kind = remap_(old.kind),
                              .action = remap_.action_or_idle(old.action),
                              .moving = old.moving,
                              .stats = stats_.data(),
                              .details = old.details == nullptr ? ItemDetails{.home = old.position} : *old.details};
        moved.write(to, percept, remap_.after.kinds[percept.kind], context_.now - old.age);

        SightingPage& page = moved.page_at(to);
        const int lane = Sightings::lane_at(to);
        page.set_id(lane, old_.page_at(from).id(Sightings::lane_at(from)));
        set_lane(page.lasting, lane, !old.known || lasts(from, old));
        for (const auto flag : {&SightingPage::used, &SightingPage::in_sight, &SightingPage::missing})
            set_lane(page.*flag, lane, had(flag, from));
    }

    const Sightings& old_;
    const RuleIdRemap& remap_;
    const MemoryContext& context_;
    std::vector<float> old_stats_, stats_;
};

}  // namespace

bool remap_association(Association& held, const StateRemap& remap, Tick now) {
    const Association old = held;
    if (!remap_fields(held, remap)) return false;
    const float old_rate = remap.old_halvings_per_tick(old.concept_id);
    const float rate = remap.after.concepts[held.concept_id].halvings_per_tick;
    if (rate == old_rate && remap.keeps_tick_rate()) return true;

    const float present = old.strength_at(now - remap.clock_offset(), old_rate);
    // An age of more halvings than this would need a starting strength that no float holds, so it is shortened.
    constexpr float max_halvings = 96;
    if (rate * static_cast<float>(now - held.stamped) > max_halvings)
        held.stamped = now - static_cast<Tick>(max_halvings / rate);
    held.strength = present * exact::exp2(rate * static_cast<float>(now - held.stamped));
    return present > 0;
}

void Memory::migrate(const RuleIdRemap& remap, const Kind& old_kind, const MemoryContext& context) {
    std::vector<EntityId> lost;
    sightings_ = SightingMigrator(sightings_, remap, context).move(lost);
    for (const EntityId id : lost) trails_.drop(id);
    if (old_kind.association_slots != context.kind.association_slots || !associations_stand(remap))
        associations_ = migrated(associations_, remap, context.kind.association_slots, context.now);
    sightings_.for_each([](const SightingPage& page) { return page.used; },
                        [&](Sightings::Index index) { link_to_associations(index); });
}

CommonKnowledge migrated(const CommonKnowledge& common, const RuleIdRemap& remap) {
    CommonKnowledge moved;
    std::vector<float> stats(remap.after.visible_stats.size());
    for (const auto& [old_kind, bucket] : common.buckets()) {
        const KindId kind = remap(old_kind);
        if (kind == none<KindId>) continue;
        // Other kinds have entries too, which `announce` put there.
        if (remap.before.kinds[old_kind].known == Known::common && remap.after.kinds[kind].known != Known::common)
            continue;
        for (CommonKnowledge::Entry entry : bucket.entries) {
            remap.remap_visible_stats(entry.stats, old_kind, stats);
            remap_fields(entry, remap);
            entry.stats = stats;
            moved.announce(entry.to_percept(), stats.size(), entry.announced);
            if (entry.removed) moved.mark_removed(entry.id);
        }
    }
    return moved;
}

}  // namespace hearsay
