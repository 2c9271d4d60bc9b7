// Which navmesh each kind walks on, on a 3D level.
#include <algorithm>

#include "rules/sections/sections.hpp"

namespace hearsay::loading {

void assign_body_sizes(RulesBuilder& builder) {
    MapSource& map = builder.rules.map;
    if (!map.is_3d()) return;
    const std::vector<Mobility> by_terrain = std::exchange(map.mobilities, {});
    for (Kind& kind : builder.rules.kinds.rows) {
        Mobility mobility = kind.mobility == 0 ? Mobility{map.terrains.low()} : by_terrain[kind.mobility - 1];
        if (const MeshSettings body = map.mesh.sized(kind.body_size); kind.speed > 0 && body != map.mesh)
            mobility.body = body;
        kind.mobility = 0;
        if (mobility == Mobility{map.terrains.low()}) continue;
        const auto index = static_cast<size_t>(std::ranges::find(map.mobilities, mobility) - map.mobilities.begin());
        if (index == UINT8_MAX) {
            builder.sink.add(InputError(kind.where,
                                        "a 3D level takes at most 255 combinations of 'radius', 'height' and "
                                        "closed terrain; give this kind those of another"));
            continue;
        }
        if (index == map.mobilities.size()) map.mobilities.push_back(mobility);
        kind.mobility = static_cast<uint8_t>(index + 1);
    }
}

}  // namespace hearsay::loading
