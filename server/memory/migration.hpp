#pragma once

#include <set>
#include <vector>

#include "memory/associations.hpp"
#include "memory/common_knowledge.hpp"
#include "model/rule_id_remap.hpp"

namespace hearsay {

/// What a reload does to memories, worked out once for all minds. It refers to no state of the world, so a memory
/// that has not been touched since the reload gets the same result whenever it is migrated.
struct MemoryRemap {
    /// Keeps the reference.
    MemoryRemap(const RuleIdRemap& remap, Tick reloaded_at, std::set<EntityId> forgotten_ids);

    /// A believed stat, by `visible_index`.
    struct ColumnMove {
        int from = -1;  ///< -1 when it starts afresh, at `low`.
        int to = 0;
        float low = 0, high = 0;
    };

    /// What becomes of beliefs about entities of one old kind.
    struct SeenKind {
        KindId kind = none<KindId>;
        std::vector<ColumnMove> stats;
        bool changes_traits = false;  ///< How it is known, whether it can move, or whether it has details.
    };

    /// Whether the memory of an agent of that old kind needs `Memory::migrate`.
    bool affects(KindId old_kind) const;

    /// Whether beliefs about entities, private or shared, are right as they are.
    bool keeps_beliefs() const { return keeps_kinds && keeps_actions && keeps_stats && forgotten.empty(); }

    const RuleIdRemap& ids;
    Tick now;
    std::set<EntityId> forgotten;  ///< Sightings of these go.
    Table<KindId, SeenKind> seen_kinds;
    bool keeps_kinds, keeps_actions, keeps_stats, keeps_concepts;
};

/// Remaps it, and keeps its strength at `now`, a tick of the new clock, under another half-life or tick rate. Returns
/// false when it is to be dropped.
bool remap_association(Association& held, const StateRemap& remap, Tick now);

/// The shared copy under new rules, without the kinds that are gone or no longer `common`. It is left unsorted.
CommonKnowledge migrated(const CommonKnowledge& common, const MemoryRemap& remap);

}  // namespace hearsay
