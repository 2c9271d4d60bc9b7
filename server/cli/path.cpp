#include <array>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/check_map.hpp"
#include "cli/check_mesh.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_flags.hpp"
#include "core/exact_math.hpp"
#include "space/map_text.hpp"
#include "space/path_cases.hpp"
#include "space/path_finder.hpp"

namespace hearsay::cli {
namespace {

std::optional<float> metres_in(std::string_view text) {
    const std::optional<float> metres = number_in<float>(trimmed(text));
    return metres && std::isfinite(*metres) ? metres : std::nullopt;
}

/// Without a height, z is lower than any ground.
void add_place_flag(Flags& flags, std::string name, std::optional<Vec3>& point, std::string help) {
    flags.custom(std::move(name), "X,Y[,Z]", std::move(help), [&point](std::string_view text) {
        std::vector<std::optional<float>> parts;
        for (size_t from = 0; from <= text.size(); from = std::min(text.find(',', from), text.size()) + 1)
            parts.push_back(metres_in(text.substr(from, text.find(',', from) - from)));
        if (parts.size() == 2) parts.emplace_back(-infinity);
        if (parts.size() != 3 || !parts[0] || !parts[1] || !parts[2])
            throw UsageError("expected a place in metres, such as 3.5,1.5");
        point = {*parts[0], *parts[1], *parts[2]};
    });
}

void add_radius_flag(Flags& flags, float& radius) {
    const auto take = [&radius](const std::string& text) {
        radius = metres_in(text).value_or(-1);
        if (radius < 0) throw UsageError("expected metres, 0 or more");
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

void print_path_json(const std::vector<Vec3>& points, bool with_z) {
    Json listed = Json::array();
    for (const Vec3 point : points) {
        listed.push_back({tidy_metres(point.x), tidy_metres(point.y)});
        if (with_z) listed.back().push_back(tidy_metres(point.z));
    }
    print_json({{"length", points.empty() ? Json() : Json(length_through(points))}, {"points", listed}});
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

}  // namespace

int path_command(Flags& flags) {
    std::string map;
    std::string scenario;
    std::optional<Vec3> from;
    std::optional<Vec3> to;
    MeshSettings mesh;
    float radius = 0.3F;
    bool json = false;
    Limits limits;
    flags.text("MAP", "", map, "A Tiled or Moving AI map, where a tile is one metre, or an OBJ level.").required();
    flags.text("--scen", "FILE", scenario, "Route each case of this Moving AI scenario file.");
    add_place_flag(flags, "--from", from, "Route one trip, from this place.");
    add_place_flag(flags, "--to", to, "Where that trip ends.");
    add_radius_flag(flags, radius);
    add_mesh_flags(flags, mesh);
    add_json_flag(flags, json);
    add_limit_flags(flags, limits);
    flags.parse();
    if (scenario.empty() ? !(from && to) : from || to) throw UsageError("give either --scen, or --from and --to");

    check_mesh_flags(map, mesh);
    const bool is_mesh = is_mesh_file(map);
    if (is_mesh && !scenario.empty()) throw UsageError("--scen is for a map of tiles");
    if (is_mesh && !(radius >= MeshSettings::least_radius_m && radius <= MeshSettings::most_radius_m))
        throw UsageError("on an OBJ level, --radius must be from 0.05 to 5");
    mesh.radius_m = radius;
    mesh.cell_m = MeshSettings::usual_cell_m(radius);

    const Level level = load_map_file({.file = map, .mesh = mesh}, limits);
    const Terrain& terrain = level.terrain;
    print_diagnostics(level.warnings);
    Files files(limits);
    const std::vector<PathCase> cases = scenario.empty()
                                            ? std::vector{PathCase{terrain.ground_at(*from), terrain.ground_at(*to)}}
                                            : read_path_cases(scenario, level.terrain, files);
    const PathFinder finder(level.terrain, std::array{radius});
    std::vector<Vec2> corners;
    for (const PathCase& trip : cases) {
        const PathRequest request{trip.from, trip.to, radius};
        if (finder.find(request, corners).found) corners.insert(corners.begin(), trip.from);
        std::vector<Vec3> points(corners.size());
        std::ranges::transform(corners, points.begin(), [&](Vec2 corner) { return terrain.point_of(corner); });
        if (json) {
            print_path_json(points, is_mesh);
        } else if (points.empty()) {
            std::cout << "no path: " << why_no_path(level.terrain, request) << '\n';
        } else {
            print_path_text(points, is_mesh);
        }
    }
    return exit_ok;
}

}  // namespace hearsay::cli
