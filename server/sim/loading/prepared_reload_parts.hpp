#pragma once

#include <memory>
#include <string>
#include <vector>

#include "memory/common_knowledge.hpp"
#include "sim/loading/prepared_reload.hpp"
#include "world/migration.hpp"

namespace hearsay {

struct PreparedReload::Parts {
    Parts(WorldAsset old_asset, WorldAsset new_asset, size_t slots);

    WorldAsset running, next;
    std::shared_ptr<const RuleIdRemap> remap;
    RuleIdRemap unchanged;             ///< From the running rules to themselves.
    std::vector<uint32_t> successors;  ///< Of the spawn entries.
    bool keeps_spawns;
    bool new_map;
    bool keeps_terrain;  ///< `next` shares the running level, and the world keeps its copies of that.
    std::vector<std::string> edits, future_edits;

    // The world takes these, and leaves its old ones in their place.
    std::shared_ptr<DynamicObstacles::TerrainCopies> terrain_copies;
    StatBuffers stat_buffers;
    CommonKnowledge common;
};

}  // namespace hearsay
