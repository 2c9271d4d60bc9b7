#include "net/map/map_encoding.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/hasher.hpp"
#include "hearsay/v1/wire.pb.h"
#include "net/map/map_overview.hpp"
#include "net/map/mesh_encoding.hpp"
#include "net/transport/framing.hpp"
#include "net/wire/command_wire.hpp"
#include "space/mesh/mesh_terrain.hpp"

namespace hearsay::net {
namespace {

v1::Tile wire_tile(Tile tile) {
    if (tile == Tile::floor) return v1::TILE_FLOOR;
    return tile == Tile::low ? v1::TILE_LOW : v1::TILE_WALL;
}

/// The tiles of a rectangle, as runs.
void write_tiles(const Terrain& terrain, TileCoord corner, int width, int height, v1::TileMap& out) {
    out.set_width(static_cast<uint32_t>(width));
    out.set_height(static_cast<uint32_t>(height));
    const std::span<const Tile> tiles = terrain.tiles();
    const std::span<const TerrainId> ids = terrain.terrain_ids();
    const auto are_alike = [&](size_t a, size_t b) {
        return tiles[a] == tiles[b] && (ids.empty() || ids[a] == ids[b]);
    };
    size_t run = 0;
    for (int y = corner.y; y < corner.y + height; ++y) {
        const size_t first =
            static_cast<size_t>(y) * static_cast<size_t>(terrain.width()) + static_cast<size_t>(corner.x);
        for (size_t at = first, end = first + static_cast<size_t>(width); at < end;) {
            if (out.run_lengths().empty() || !are_alike(run, at)) {
                run = at;
                out.add_run_tiles(wire_tile(tiles[run]));
                out.add_run_lengths(0);
                if (!ids.empty()) out.add_run_terrains(ids[run]);
            }
            const size_t start = at;
            while (at < end && are_alike(run, at)) ++at;
            *out.mutable_run_lengths()->rbegin() += static_cast<uint32_t>(at - start);
        }
    }
}

void write_link(const MapLink& link, v1::Link& out) {
    to_wire(link.from, *out.mutable_from());
    to_wire(link.to, *out.mutable_to());
    out.set_type(link.type);
    out.set_duration_s(link.time_s);
    out.set_both_ways(link.both_ways);
}

void write_header(const Terrain& terrain, const MapSource& source, v1::TileMap& out) {
    out.set_width(static_cast<uint32_t>(terrain.width()));
    out.set_height(static_cast<uint32_t>(terrain.height()));
    out.set_tile_size_m(terrain.tile_size_m());
    for (const TerrainType& type : source.terrains.rows) {
        if (type.is_link) break;
        v1::Terrain& written = *out.add_terrains();
        written.set_name(type.name);
        written.set_low(type.is_low);
    }
    if (terrain.mesh() == nullptr) return;
    write_mesh_header(*terrain.mesh(), *out.mutable_mesh());
    out.set_piece_side(piece_metres);
}

/// `contents` stands for what only the pieces hold.
WelcomeMap share_map(v1::TileMap map, uint64_t contents) {
    v1::Welcome welcome;
    *welcome.mutable_map() = std::move(map);
    auto bytes = std::make_shared<const std::string>(welcome.SerializeAsString());
    Hasher digest;
    digest.add(contents);
    for (const char byte : *bytes) digest.add(static_cast<uint8_t>(byte));
    return {digest.value() | 1U, std::move(bytes)};
}

bool may_be_sent_whole(const MeshTerrain& mesh) {
    const auto [low, high] = mesh.bounds();
    return std::max({-low.x, -low.y, -low.z, high.x, high.y, high.z}) <= whole_level_reach_m;
}

bool is_small(const Terrain& terrain) {
    constexpr size_t max_tiles = size_t{1} << 20U, max_polygons = 20'000;
    constexpr float max_side_m = 1024;
    if (terrain.mesh() == nullptr) return terrain.tiles().size() <= max_tiles;
    return std::max(terrain.size_m().x, terrain.size_m().y) <= max_side_m &&
           terrain.mesh()->nav_mesh().polygons().size() <= max_polygons;
}

float piece_side_m(const Terrain& terrain) {
    return terrain.mesh() != nullptr ? piece_metres : piece_tiles * terrain.tile_size_m();
}

}  // namespace

EncodedMap encode_map(const Terrain& terrain, const MapSource& source) {
    const MeshTerrain* const mesh = terrain.mesh();
    v1::TileMap header;
    write_header(terrain, source, header);
    v1::TileMap map = header;
    write_tiles(terrain, {}, terrain.width(), terrain.height(), map);
    for (const MapLink& link : source.links) write_link(link, *map.add_links());
    const bool has_whole = mesh == nullptr || may_be_sent_whole(*mesh);
    if (mesh != nullptr && has_whole) write_whole_mesh(mesh->whole(), *map.mutable_mesh());
    const WelcomeMap whole = share_map(std::move(map), mesh != nullptr ? mesh->digest() : 0);
    if (has_whole && is_small(terrain)) return {.with_pieces = whole, .whole = whole};

    header.set_partial(true);
    if (mesh == nullptr) header.set_piece_side(piece_tiles);
    v1::Welcome welcome;
    write_overview(terrain, *welcome.mutable_overview());
    return {.with_pieces = share_map(std::move(header), whole.digest),
            .whole = has_whole ? std::optional(whole) : std::nullopt,
            .is_partial = true,
            .overview = std::make_shared<const std::string>(welcome.SerializeAsString())};
}

PieceCoord piece_at(const Terrain& terrain, Vec2 point) {
    const float side_m = piece_side_m(terrain);
    const auto index = [&](float along, float low, float high) {
        return static_cast<int>(std::floor(std::fmin(std::fmax(along, low), high) / side_m));
    };
    const auto [low, high] = terrain.bounds();
    // The far edge of a tile map belongs to no tile.
    const float inset_m = terrain.mesh() != nullptr ? 0 : terrain.tile_size_m() / 2;
    return {index(point.x, low.x, high.x - inset_m), index(point.y, low.y, high.y - inset_m)};
}

EncodedPiece encode_piece(const Terrain& terrain, const MapSource& source, PieceCoord piece) {
    constexpr size_t work_of_a_message = 50, tiles_per_work = 64;
    v1::ServerMessage message;
    message.mutable_map_piece()->set_column(piece.column);
    message.mutable_map_piece()->set_row(piece.row);
    v1::TileMap& content = *message.mutable_map_piece()->mutable_content();
    size_t work = work_of_a_message;
    if (const MeshTerrain* const mesh = terrain.mesh()) {
        const Vec2 low = Vec2{static_cast<float>(piece.column), static_cast<float>(piece.row)} * piece_metres;
        work += write_mesh_piece(mesh->whole(), {low, low + Vec2{piece_metres, piece_metres}}, *content.mutable_mesh());
    } else {
        const TileCoord corner{piece.column * piece_tiles, piece.row * piece_tiles};
        write_tiles(terrain, corner, std::min(piece_tiles, terrain.width() - corner.x),
                    std::min(piece_tiles, terrain.height() - corner.y), content);
        work += size_t{content.width()} * content.height() / tiles_per_work;
    }
    for (const MapLink& link : source.links)
        if (piece_at(terrain, link.from.flat()) == piece || piece_at(terrain, link.to.flat()) == piece)
            write_link(link, *content.add_links());
    std::string frame;
    append_frame(frame, message);
    return {std::make_shared<const std::string>(std::move(frame)), work + source.links.size() / tiles_per_work};
}

}  // namespace hearsay::net
