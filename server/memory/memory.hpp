#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/fields/fields.hpp"
#include "memory/associations.hpp"
#include "memory/common_knowledge.hpp"
#include "memory/sightings.hpp"
#include "memory/trails.hpp"

namespace hearsay {

struct MemoryRemap;

/// The current tick, and everything else that a Memory needs from outside.
struct MemoryContext {
    const Rulebook& rules;
    const CommonKnowledge& common;
    const Kind& kind;  ///< The agent's.
    const SightParams& sight_params;
    EntityId target;  ///< The current target, which is never evicted.
    Tick now;
};

/// A sighting, with the extra state needed to restore it.
struct HeldSighting {
    uint32_t slot = 0;
    Sighting sighting;
    bool lasting = false;
};

/// An agent's memory: sightings, trails and associations. Private knowledge overrides common knowledge.
class Memory {
public:
    /// Allocates up front what the kind is sure to need, so that it is contiguous.
    Memory(const Kind& kind, const Rulebook& rules, BlockPool* pool = nullptr)
        : sightings_(kind.sighting_slots, rules.visible_stats.size(), pool),
          associations_(kind.association_slots, pool) {
        if (kind.sight.range_m > 0) sightings_.reserve();
    }

    /// Records a think's percepts. Appends to `novel`, if given, each that came into sight or changed action in sight.
    void note_look(std::span<const Percept> seen, const MemoryContext& context, std::vector<Percept>* novel);

    /// Knowledge of an entity that did not come from a think's look, as of `seen_at`.
    void note(const Percept& percept, const MemoryContext& context, Tick seen_at);

    /// The same for what it is told, which never replaces what is as fresh. Returns whether it took it in.
    bool note_told(const Percept& percept, const MemoryContext& context, Ticks age);

    /// Moves the associations of one identity to another, and drops its sighting.
    void merge_identity(EntityId from, EntityRef into, const MemoryContext& context);

    /// The agent found the entity's position empty, or saw it despawn.
    void note_gone(EntityId id, const MemoryContext& context);

    /// Common knowledge of the entity was updated, so any private correction is obsolete.
    void note_announced(EntityId id, const MemoryContext& context);

    LaneMask take_new_sighting_lanes() { return sightings_.take_new_lanes(); }

    /// Drops the private sighting, which leaves the shared copy, if there is one.
    void drop(EntityId id);

    void remember(const Association& association, const MemoryContext& context);
    bool has_gained_association_on(Tick tick) const { return gained_at_ == tick; }
    void forget(ConceptId concept_id, std::optional<EntityId> actor) { associations_.forget(concept_id, actor); }

    /// Migrates it to new rules. If there are fewer slots, `target`, the strongest and the most recent stay.
    void migrate(const MemoryRemap& remap, KindId old_kind, EntityId target);

    /// Sweeps out faded associations, and makes SightingPage::actor_in exact.
    void expire_associations(const MemoryContext& context) {
        if (associations_.sweep(context.now, context.rules.concepts)) relink();
    }

    Sighting recall(EntityId id, const MemoryContext& context) const;

    /// The page's lanes that hold a belief which has not expired.
    static LaneMask known_lanes(const SightingPage& page, const MemoryContext& context);

    /// Whether the agent uses the shared entry, having no belief of its own.
    bool relies_on(const CommonKnowledge::Entry& entry, const MemoryContext& context) const;

    /// Lists, by rising id, each thing not now in sight that should be lying in the view cone or be in the hands of
    /// someone in sight, and of which `is_gone(id, position)` is true.
    template <class IsGone>
    void list_gone(Position eye, Vec2 heading, const MemoryContext& context, IsGone&& is_gone,
                   std::vector<EntityId>& gone) const {
        const ViewCone cone = context.sight_params.view_cone;
        gone.clear();
        sightings_.for_each(
            [&](const SightingPage& page) {
                return lanes_in_cone(page, page.known() & page.immobile & ~page.in_sight, eye, heading, cone);
            },
            [&](Sightings::Index index) {
                const SightingPage& page = sightings_.page_at(index);
                const int lane = Sightings::lane_at(index);
                if (!is_gone(page.id(lane), sightings_.position(index))) return;
                const Sighting expected = sightings_.at(index, context.now);
                if (!is_with_holder(expected) || recall(expected.holder(), context).in_sight)
                    gone.push_back(expected.id);
            });
        if (!context.common.empty())
            context.common.tree_of_all().for_each_near(eye.flat(), cone.range_m, [&](const auto& item) {
                // The tests that read only this mind come first, since the others miss the cache.
                if (cone.covers(heading, item.position - eye) && context.rules.kinds[item.kind].speed == 0 &&
                    !is_in_sight(item.id) && is_gone(item.id, item.position) &&
                    relies_on(context.common.entry(item), context))
                    gone.push_back(item.id);
            });
        if (gone.size() > 1) std::ranges::sort(gone);
    }

    /// By rising slot, expired ones too.
    std::vector<HeldSighting> held_sightings(Tick now) const;

    // For loading into a new Memory: associations first, and each type in the order that it was listed.
    void restore(const Association& held, const Rulebook& rules, Tick now) {
        associations_.restore(held, now, rules.concepts);
    }
    void restore(const HeldSighting& held, const Rulebook& rules, Tick now);
    void restore(Trails::Trail trail) { trails_.restore(std::move(trail)); }

    const Sightings& sightings() const { return sightings_; }
    const Trails& trails() const { return trails_; }
    const Associations& associations() const { return associations_; }

    HEARSAY_FIELDS(custom_remap(sightings_), custom_remap(associations_), trails_, as_derived(gained_at_))

private:
    static LaneMask lanes_in_cone(const SightingPage& page, LaneMask lanes, Position eye, Vec2 heading, ViewCone cone);
    void list_novel(std::span<const Percept> seen, const MemoryContext& context, std::vector<Percept>& novel) const;
    void expire_trails(const MemoryContext& context);
    void note_on_one_page(std::span<const Percept> seen, const MemoryContext& context);
    void note_unknown(std::span<const Percept> seen, LaneMask which, const MemoryContext& context);
    void note_one_unknown(const Percept& percept, const MemoryContext& context);
    void note_in_sight(Sightings::Index index, const Percept& percept, const MemoryContext& context);
    void note_slow_path(std::span<const Percept> seen, LaneMask which, const MemoryContext& context);
    Sightings::Index allocate(EntityId id, const MemoryContext& context, bool force);
    void write(Sightings::Index index, const Percept& percept, const MemoryContext& context, Tick seen_at);
    void link_to_associations(Sightings::Index index);
    void relink();
    void expire(const MemoryContext& context);
    void carry_items_along(const MemoryContext& context);
    bool is_in_sight(EntityId id) const {
        const Sightings::Index index = sightings_.find(id);
        return index != Sightings::absent && has_lane(sightings_.page_at(index).in_sight, Sightings::lane_at(index));
    }
    bool is_with_holder(const Sighting& item) const {
        return item.holder() != invalid_entity && sightings_.find(item.holder()) != Sightings::absent;
    }

    Sightings sightings_;
    Associations associations_;
    Trails trails_;
    Tick gained_at_ = -1;  ///< Matters only within that tick.
};

}  // namespace hearsay
