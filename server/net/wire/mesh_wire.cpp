#include "net/wire/mesh_wire.hpp"

#include "hearsay/v1/welcome.pb.h"
#include "net/wire/command_wire.hpp"
#include "space/mesh/outlines.hpp"

namespace hearsay::net {

void to_wire(const MeshTerrain& ground, v1::MeshMap& out) {
    to_wire(ground.bounds().low, *out.mutable_low());
    to_wire(ground.bounds().high, *out.mutable_high());
    out.set_walker_radius_m(ground.settings().radius_m);
    out.set_walker_height_m(ground.settings().height_m);
    for (const PolygonOutline& outline : outlines_of(ground)) {
        out.add_corner_counts(static_cast<uint32_t>(outline.corners.size()));
        for (size_t at = 0; at < outline.corners.size(); ++at) {
            const auto [x, y, z] = outline.corners[at];
            for (const float part : {x, y, z}) out.add_corners(part);
            static_assert(static_cast<int>(EdgeType::wall) + 1 == v1::Beyond_MAX, "the two enums are in one order");
            out.add_beyond(static_cast<v1::Beyond>(static_cast<int>(outline.edge_types[at]) + 1));
        }
    }
}

}  // namespace hearsay::net
