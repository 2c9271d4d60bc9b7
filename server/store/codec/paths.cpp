#include "sim/state_hash.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "store/codec/world.hpp"

namespace hearsay::store {
namespace {

using SavedSlots = google::protobuf::RepeatedField<uint32_t>;

void require_sound(bool is_sound) {
    if (!is_sound) throw CorruptionError("it holds a path search that does not fit its map");
}

uint32_t pack_tile(TileCoord tile) { return static_cast<uint32_t>(tile.y) << 16U | static_cast<uint32_t>(tile.x); }

TileCoord read_tile(uint32_t bits, const Terrain& map) {
    const TileCoord tile{static_cast<int>(bits & 0xffffU), static_cast<int>(bits >> 16U)};
    require_sound(tile.x < map.width() && tile.y < map.height());
    return tile;
}

Vec2 read_finite(const saved::Planar& point) {
    require_sound(is_finite(read(point)));
    return read(point);
}

void write_circles(std::span<const CostCircle> circles, Messages<saved::CostCircle>& out) {
    for (const CostCircle& circle : circles) {
        saved::CostCircle& row = *out.Add();
        write(circle.centre, row.mutable_centre());
        row.set_radius(circle.radius_m);
        row.set_cost(circle.cost);
        row.set_entry(circle.entry);
    }
}

std::vector<CostCircle> read_circles(const Messages<saved::CostCircle>& from, const Terrain& map) {
    std::vector<CostCircle> circles;
    for (const saved::CostCircle& row : from) {
        circles.push_back({read_position(row.centre(), map), row.radius(), row.cost(), row.entry()});
        require_sound(is_finite(circles.back().centre) && std::isfinite(row.radius() + row.cost()));
    }
    require_sound(circles.size() <= max_cost_circles);
    return circles;
}

void write_corridor(const ClusterSearch& corridor, saved::PathSearch& out) {
    const auto write_node = [](const ClusterSearch::Node& node, SavedSlots& words) {
        words.Add(pack_tile(node.tile));
        words.Add(node.parent << 2U | node.side);
    };
    for (const ClusterSearch::Node& node : corridor.nodes) write_node(node, *out.mutable_nodes());
    for (const ClusterSearch::Candidate& candidate : corridor.open) {
        write_node(candidate.node, *out.mutable_open());
        out.add_open(candidate.cost);
        out.add_open(candidate.estimate);
    }
}

void read_corridor(const saved::PathSearch& from, const Terrain& map, ClusterSearch& corridor) {
    const auto read_node = [&](const SavedSlots& words, int at) {
        const ClusterSearch::Node node{read_tile(words[at], map), words[at + 1] >> 2U, words[at + 1] & 3U};
        require_sound(node.parent == 0 || node.parent < corridor.nodes.size());
        return node;
    };
    require_sound(from.nodes_size() % 2 == 0 && from.open_size() % 4 == 0);
    for (int at = 0; at < from.nodes_size(); at += 2) require_sound(corridor.close(read_node(from.nodes(), at)));
    for (int at = 0; at < from.open_size(); at += 4) {
        corridor.open.push_back({read_node(from.open(), at), from.open(at + 2), from.open(at + 3)});
        require_sound(corridor.open.back().cost != ClusterSearch::Candidate::arrival || !corridor.nodes.empty());
    }
}

void write_mesh_search(const MeshSearch& search, saved::MeshSearch& out) {
    for (const AreaSearch::Node& node : search.corridor.nodes) {
        saved::MeshSearch::Node& row = *out.add_nodes();
        row.set_key(node.key);
        write(node.point, row.mutable_point());
        row.set_polygon(node.polygon);
        row.set_parent(node.parent);
        row.set_exit(node.exit);
        row.set_cost(node.cost);
        row.set_estimate(node.estimate);
        row.set_is_closed(node.is_closed);
    }
    out.set_found(search.corridor.found);
    out.set_restarts(search.restarts);
    for (const Position waypoint : search.path) write(waypoint, out.add_path());
    out.set_node(search.node);
    out.set_last_polygon(search.last_polygon);
    out.set_previous_polygon(search.previous_polygon);
    out.set_segment_cost(search.segment_cost);
}

Position read_finite(const saved::Point& point, const Terrain& map) {
    const Position position = read_position(point, map);
    require_sound(is_finite(position));
    return position;
}

void read_mesh_search(const saved::MeshSearch& from, const Terrain& map, MeshSearch& search) {
    require_sound(map.mesh() != nullptr);
    const size_t polygons = map.mesh()->nav_mesh().polygons().size();
    const std::vector<AreaSearch::Node>& nodes = search.corridor.nodes;
    for (const saved::MeshSearch::Node& row : from.nodes()) {
        require_sound(row.polygon() < polygons && row.parent() < static_cast<uint32_t>(from.nodes_size()) &&
                      std::isfinite(row.cost() + row.estimate()));
        require_sound(search.corridor.add({row.key(), read_finite(row.point(), map), row.polygon(), row.parent(),
                                           row.exit(), row.cost(), row.estimate(), row.is_closed()}));
    }
    for (size_t at = from.node(), steps = 0; at < nodes.size() && nodes[at].parent != at; at = nodes[at].parent)
        require_sound(++steps < nodes.size());
    search.corridor.found = from.found();
    search.restarts = from.restarts();
    for (const saved::Point& waypoint : from.path()) search.path.push_back(read_finite(waypoint, map));
    search.node = from.node();
    search.last_polygon = from.last_polygon();
    search.previous_polygon = from.previous_polygon();
    search.segment_cost = from.segment_cost();
    require_sound(search.last_polygon < polygons && search.previous_polygon < polygons &&
                  (search.path.empty() || search.node < nodes.size()) &&
                  (search.segment_cost == 0 || search.path.size() > 1));
}

void write_search(const HierarchicalSearch& search, saved::PathSearch& out) {
    write(search.request.from, out.mutable_from());
    write(search.request.to, out.mutable_to());
    out.set_radius(search.request.radius);
    out.set_reach(search.request.reach_m);
    write_circles(search.request.avoided, *out.mutable_avoided());
    out.set_stage(static_cast<uint32_t>(search.stage));
    out.set_ring(search.end_search.ring);
    out.set_ring_step(search.end_search.step);
    if (search.end_search.nearest) write(*search.end_search.nearest, out.mutable_end());
    write_corridor(search.corridor, out);
    out.set_tile(pack_tile(search.tile));
    out.set_node(search.node);
    out.set_checked(search.checked);
    for (const Vec2 waypoint : search.path) write(waypoint, out.add_path());
    if (search.on_mesh.restarts > 0 || !search.on_mesh.corridor.nodes.empty())
        write_mesh_search(search.on_mesh, *out.mutable_on_mesh());
}

/// Member by member, since GCC 12 destroys parts of an aggregate twice if its initializer throws.
void read_search(const saved::PathSearch& from, const Terrain& map, HierarchicalSearch& search) {
    using Stage = HierarchicalSearch::Stage;
    require_sound(from.stage() <= static_cast<uint32_t>(Stage::checking) && from.ring() <= Terrain::max_side &&
                  from.ring_step() <= 8 * from.ring());
    search.request = {read_finite(from.from(), map), read_finite(from.to(), map), from.radius(), from.reach()};
    search.request.avoided = read_circles(from.avoided(), map);
    if (from.has_on_mesh()) read_mesh_search(from.on_mesh(), map, search.on_mesh);
    if (map.mesh() != nullptr) return;
    search.stage = static_cast<Stage>(from.stage());
    search.end_search = {static_cast<int>(from.ring()), static_cast<int>(from.ring_step())};
    search.tile = read_tile(from.tile(), map);
    search.node = from.node();
    search.checked = from.checked();
    if (from.has_end()) {
        search.end_search.nearest = read(from.end());
        bool fits = false;
        for (size_t view = 0; view < map.view_count(); ++view)
            fits = fits || map.view(view).fits(Position::on_tiles(read(from.end())), from.radius());
        require_sound(fits);
    }
    read_corridor(from, map, search.corridor);
    for (const saved::Planar& waypoint : from.path()) search.path.push_back(read_finite(waypoint));
    require_sound(search.stage < Stage::corridor || (from.has_end() && search.checked < search.path.size()));
    require_sound(search.stage < Stage::refining || search.node < search.corridor.nodes.size());
    require_sound(search.stage < Stage::checking || search.path.size() > 1);
}

}  // namespace

void write_paths(const SimState& state, saved::World& out) {
    for (const Slot slot : state.path_queue) out.add_path_queue(slot);
    for (const Slot slot : sorted_path_requests(state)) out.add_path_requests(slot);
    for (const Slot slot : state.long_paths.retries) out.add_path_retries(slot);
    for (const Slot slot : state.long_paths.waiting) out.add_paths_waiting(slot);
    for (const RunningSearch& running : state.long_paths.running) {
        saved::PathSearch& row = *out.add_path_searches();
        row.set_slot(running.slot);
        write_search(running.search, row);
    }
    for (Slot slot = 0; slot < state.world.avoided.size(); ++slot) {
        if (state.world.avoided[slot].empty()) continue;
        saved::AvoidedGround& row = *out.add_avoided();
        row.set_slot(slot);
        write_circles(state.world.avoided[slot], *row.mutable_circles());
    }
    const PathReview& review = state.world.obstacles.path_review;
    out.set_path_review_slot(review.next_slot);
    for (const PathReview::Change& change : review.changes) {
        saved::WallChange& row = *out.add_wall_changes();
        write(change.centre, row.mutable_centre());
        row.set_is_opening(change.is_opening);
        row.set_slots_left(change.slots_left);
    }
}

void read_paths(const saved::World& from, SimState& state) {
    const auto read_slots = [&](const SavedSlots& slots, auto& into) {
        for (const Slot slot : slots) into.push_back(read_slot(slot, state.world));
    };
    read_slots(from.path_queue(), state.path_queue);
    read_slots(from.path_requests(), state.worker_outputs[0].path_requests);
    read_slots(from.path_retries(), state.long_paths.retries);
    read_slots(from.paths_waiting(), state.long_paths.waiting);
    for (const saved::PathSearch& row : from.path_searches()) {
        RunningSearch& running = state.long_paths.running.emplace_back();
        running.slot = read_slot(row.slot(), state.world);
        read_search(row, state.asset.level->terrain, running.search);
    }
    if (!from.avoided().empty()) state.world.avoided.resize(state.world.entity_flags.size());
    for (const saved::AvoidedGround& row : from.avoided())
        state.world.avoided[read_slot(row.slot(), state.world)] =
            read_circles(row.circles(), state.asset.level->terrain);
    PathReview& review = state.world.obstacles.path_review;
    review.next_slot = from.path_review_slot();
    for (const saved::WallChange& row : from.wall_changes())
        review.changes.push_back({read(row.centre()), row.is_opening(), row.slots_left()});
}

}  // namespace hearsay::store
