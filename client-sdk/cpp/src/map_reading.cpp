#include "map_reading.hpp"

#include <numeric>
#include <span>

#include "geometry.hpp"
#include "hearsay/client/protocol_error.hpp"
#include "hearsay/v1/welcome.pb.h"

namespace hearsay::client {
namespace {

void check_mesh(bool holds) {
    if (!holds) throw ProtocolError("the mesh's polygons do not match its corners");
}

/// Hands out a list's numbers in order.
template <class Number>
class ListReader {
public:
    explicit ListReader(const google::protobuf::RepeatedField<Number>& list)
        : left_(list.data(), static_cast<size_t>(list.size())) {}

    std::span<const Number> take(uint64_t count) {
        check_mesh(count <= left_.size());
        const std::span<const Number> taken = left_.first(count);
        left_ = left_.subspan(count);
        return taken;
    }

    /// From a list that may be left out.
    Number take_or(Number otherwise) { return left_.empty() ? otherwise : take(1)[0]; }

private:
    std::span<const Number> left_;
};

void add_corner(Polygon& polygon, Vec3 corner) {
    constexpr float farthest_m = 0x1p18F;
    check_mesh(std::abs(corner.x) < farthest_m && std::abs(corner.y) < farthest_m && std::abs(corner.z) < farthest_m);
    if (polygon.corners.empty()) polygon.low = polygon.high = corner;
    polygon.corners.push_back(corner);
    for (float Vec3::* const axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        polygon.low.*axis = std::min(polygon.low.*axis, corner.*axis);
        polygon.high.*axis = std::max(polygon.high.*axis, corner.*axis);
    }
}

}  // namespace

std::vector<uint8_t> tiles_of(const v1::TileMap& runs, size_t terrain_count) {
    const uint64_t size = std::accumulate(runs.run_lengths().begin(), runs.run_lengths().end(), uint64_t{0});
    if (size != uint64_t{runs.width()} * runs.height() || runs.run_tiles_size() != runs.run_lengths_size())
        throw ProtocolError("the map's runs do not fill it");
    std::vector<uint8_t> tiles;
    tiles.reserve(size);
    ListReader terrains(runs.run_terrains());
    for (int run = 0; run < runs.run_tiles_size(); ++run) {
        const bool is_low = runs.run_tiles(run) == v1::TILE_LOW;
        const uint32_t terrain = terrains.take_or(is_low ? 1 : 0);
        if (terrain >= std::min<size_t>(terrain_count, wall_tile))
            throw ProtocolError("a tile's terrain is not one of the map's");
        const bool is_ground = is_low || runs.run_tiles(run) == v1::TILE_FLOOR;
        tiles.insert(tiles.end(), runs.run_lengths(run), is_ground ? static_cast<uint8_t>(terrain) : wall_tile);
    }
    return tiles;
}

std::vector<Polygon> polygons_of(const v1::MeshMap& mesh, size_t terrain_count) {
    constexpr uint32_t max_subdivisions = 4096;
    ListReader coordinates(mesh.corners()), spans(mesh.shared_spans());
    ListReader ids(mesh.ids()), terrains(mesh.terrains()), subdivisions(mesh.subdivisions());
    ListReader neighbour_counts(mesh.neighbour_counts()), neighbours(mesh.neighbours());
    ListReader offsets(mesh.height_offsets());
    std::vector<Polygon> polygons;
    for (const uint32_t count : mesh.corner_counts()) {
        Polygon& polygon = polygons.emplace_back();
        polygon.id = ids.take_or(0);
        polygon.terrain = terrains.take_or(0);
        const uint64_t parts = polygon.subdivisions = subdivisions.take_or(0);
        check_mesh(count >= 3 && polygon.terrain < terrain_count && parts <= max_subdivisions);
        while (polygon.corners.size() < count) {
            const std::span<const float> corner = coordinates.take(3);
            add_corner(polygon, {corner[0], corner[1], corner[2]});
        }
        for (uint32_t left = neighbour_counts.take_or(0); left > 0; --left) {
            const std::span<const uint32_t> row = neighbours.take(2);
            const std::span<const float> shared = spans.take(2);
            check_mesh(row[0] < count);
            const Vec3 a = polygon.corners[row[0]], b = polygon.corners[(row[0] + 1) % count];
            polygon.neighbours.push_back({row[1], between(a, b, shared[0]), between(a, b, shared[1])});
        }
        const auto own = offsets.take(parts == 0 ? 0 : (count - 2) * (parts + 1) * (parts + 2) / 2);
        polygon.height_offsets_cm.assign(own.begin(), own.end());
    }
    return polygons;
}

}  // namespace hearsay::client
