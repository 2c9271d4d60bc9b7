#include <fmt/compile.h>

#include <array>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/commands/check_map.hpp"
#include "cli/commands/check_mesh.hpp"
#include "cli/flags/number_flags.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/output.hpp"
#include "cli/world_source.hpp"
#include "core/math/exact_math.hpp"
#include "sim/loading/world_asset.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "space/pathfinding/path_cases.hpp"
#include "space/pathfinding/path_finder.hpp"
#include "space/pathfinding/path_scratch.hpp"

namespace hearsay::cli {
namespace {

/// Without a height, picks the lowest ground.
Position position_at(const std::vector<float>& point, const Terrain& terrain) {
    return terrain.ground_at({point[0], point[1], point.size() > 2 ? point[2] : -infinity});
}

void add_radius_flag(Flags& flags, std::optional<float>& radius) {
    const auto take = [&radius](const std::string& text) {
        radius = finite_number_in(text).value_or(-1);
        if (*radius < 0) throw UsageError("expected metres, 0 or more");
    };
    flags.custom("--radius", "METRES", "The body's radius.", take).default_text = "0.3";
}

/// To a tenth of a millimetre, so that 0.3 is not printed as 0.30000001.
double tidy_metres(double metres) { return std::round(metres * 1e4) / 1e4; }

double length_through(const std::vector<Vec3>& points) {
    double total = 0;
    for (size_t i = 1; i < points.size(); ++i) total += distance_3d(points[i - 1], points[i]);
    return tidy_metres(total);
}

/// Without a JSON tree, which would take longer to build than the path takes to find.
void print_path_json(const std::vector<Vec3>& points, bool with_z) {
    fmt::memory_buffer line;
    const fmt::appender out(line);
    const auto number = [&](char before, double metres) { fmt::format_to(out, FMT_COMPILE("{}{:#}"), before, metres); };
    if (points.empty()) {
        std::cout << R"({"length":null,"points":[]})" << '\n';
        return;
    }
    fmt::format_to(out, R"({{"length":{:#},"points":)", length_through(points));
    for (const Vec3& point : points) {
        line.push_back(&point == points.data() ? '[' : ',');
        number('[', tidy_metres(point.x));
        number(',', tidy_metres(point.y));
        if (with_z) number(',', tidy_metres(point.z));
        line.push_back(']');
    }
    std::cout << std::string_view(line.data(), line.size()) << "]}\n";
}

const char* why_no_path(const Terrain& terrain, const PathRequest& request) {
    if (!terrain.is_walkable(request.from)) return "the start is not on floor";
    if (!terrain.is_walkable(request.to)) return "the goal is not on floor";
    if (!terrain.are_connected(request.from, request.to)) return "no floor joins the start to the goal";
    if (!terrain.fits(request.to, request.radius)) return "the body does not fit at the goal";
    return "every way is too narrow for the body";
}

void print_path_text(const std::vector<Vec3>& points, bool with_z) {
    std::cout << length_through(points) << " m:";
    for (const Vec3 point : points) {
        std::cout << ' ' << tidy_metres(point.x) << ',' << tidy_metres(point.y);
        if (with_z) std::cout << ',' << tidy_metres(point.z);
    }
    std::cout << '\n';
}

constexpr float usual_radius_m = 0.3F;

/// For a 3D level, the navmesh is built for `radius`.
std::shared_ptr<const Level> level_of_map(const std::string& map, MapFormat format, MeshSettings mesh, float radius,
                                          const Limits& limits) {
    if (is_mesh_format(format) && (radius < MeshSettings::min_radius_m || radius > MeshSettings::max_radius_m))
        throw UsageError("on a 3D level, --radius must be from 0.05 to 5");
    mesh.radius_m = radius;
    mesh.cell_m = MeshSettings::usual_cell_m(radius);
    auto level = std::make_shared<const Level>(load_map_file(source_of_map(map, format, mesh), limits));
    print_diagnostics(level->warnings);
    return level;
}

std::shared_ptr<const Level> level_of_world(const std::string& world, const Limits& limits) {
    const WorldSource source = locate_world(world);
    Files files = source.files(limits);
    return load_asset_without_nets(source.path, files).level;
}

void print_paths(const Terrain& terrain, const std::vector<PathCase>& cases, float radius, bool json) {
    const bool is_mesh = terrain.mesh() != nullptr;
    const PathFinder finder(terrain, std::array{radius});
    PathScratch scratch;
    std::vector<Position> waypoints;
    for (const PathCase& trip : cases) {
        const PathRequest request{trip.from, trip.to, radius};
        if (finder.find(request, waypoints, scratch).found) waypoints.insert(waypoints.begin(), trip.from);
        std::vector<Vec3> points(waypoints.size());
        std::ranges::transform(waypoints, points.begin(), &Position::point);
        if (json) {
            print_path_json(points, is_mesh);
        } else if (points.empty()) {
            std::cout << "no path: " << why_no_path(terrain, request) << '\n';
        } else {
            print_path_text(points, is_mesh);
        }
    }
}

}  // namespace

int path_command(Flags& flags) {
    std::string map;
    std::string scenario;
    std::vector<float> from;
    std::vector<float> to;
    MeshSettings mesh;
    std::optional<float> radius;
    bool json = false;
    Limits limits;
    flags.text("MAP", "", map, "A world, a 3D level, or a Tiled or Moving AI map, where a tile is one metre.")
        .required();
    flags.text("--scen", "FILE", scenario, "Route each case of this Moving AI scenario file.");
    add_point_flag(flags, "--from", from, "Route one trip, from this place.");
    add_point_flag(flags, "--to", to, "Where that trip ends.");
    add_radius_flag(flags, radius);
    add_mesh_flags(flags, mesh);
    add_json_flag(flags, json);
    add_limit_flags(flags, limits);
    flags.parse();
    if (scenario.empty() ? from.empty() || to.empty() : !from.empty() || !to.empty())
        throw UsageError("give either --scen, or --from and --to");
    const MapFormat format = format_of_argument(map, limits);
    check_mesh_flags(format, mesh);
    const bool is_world = format == MapFormat::unknown;
    if (!scenario.empty() && (is_world || is_mesh_format(format))) throw UsageError("--scen is for a map of tiles");

    const std::shared_ptr<const Level> level =
        is_world ? level_of_world(map, limits)
                 : level_of_map(map, format, mesh, radius.value_or(usual_radius_m), limits);
    const Terrain& terrain = level->terrain;
    if (is_world && terrain.mesh() != nullptr) {
        if (radius)
            throw UsageError("in a 3D world this finds paths for the walker that its 'map' sets; leave out --radius");
        radius = terrain.mesh()->settings().radius_m;
    }
    Files files(limits);
    print_paths(terrain,
                scenario.empty() ? std::vector{PathCase{position_at(from, terrain), position_at(to, terrain)}}
                                 : read_path_cases(scenario, terrain, files),
                radius.value_or(usual_radius_m), json);
    return exit_ok;
}

}  // namespace hearsay::cli
