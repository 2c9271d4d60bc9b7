#include <array>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/check_map.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_flags.hpp"
#include "space/map_text.hpp"
#include "space/path_cases.hpp"
#include "space/path_finder.hpp"

namespace hearsay::cli {
namespace {

std::optional<float> metres_in(std::string_view text) {
    const std::optional<float> metres = number_in<float>(trimmed(text));
    return metres && std::isfinite(*metres) ? metres : std::nullopt;
}

void add_place_flag(Flags& flags, std::string name, std::optional<Vec2>& place, std::string help) {
    flags.custom(std::move(name), "X,Y", std::move(help), [&place](std::string_view text) {
        const size_t comma = text.find(',');
        const std::optional<float> x = metres_in(text.substr(0, comma));
        const std::optional<float> y =
            comma == std::string_view::npos ? std::nullopt : metres_in(text.substr(comma + 1));
        if (!x || !y) throw UsageError("expected a place in metres, such as 3.5,1.5");
        place = {*x, *y};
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

double length_through(const std::vector<Vec2>& points) {
    double total = 0;
    for (size_t i = 1; i < points.size(); ++i) total += distance(points[i - 1], points[i]);
    return tidy_metres(total);
}

void print_path_json(const std::vector<Vec2>& points) {
    Json listed = Json::array();
    for (const Vec2 point : points) listed.push_back({tidy_metres(point.x), tidy_metres(point.y)});
    print_json({{"length", points.empty() ? Json() : Json(length_through(points))}, {"points", listed}});
}

const char* why_no_path(const Terrain& terrain, const PathRequest& request) {
    if (!terrain.is_walkable(request.from)) return "the start is not on floor";
    if (!terrain.is_walkable(request.to)) return "the goal is not on floor";
    if (!terrain.are_connected(request.from, request.to)) return "no floor joins the start to the goal";
    if (!terrain.fits(request.to, request.radius)) return "the body does not fit at the goal";
    return "every way is too narrow for the body";
}

void print_path_text(const std::vector<Vec2>& points) {
    std::cout << length_through(points) << " m:";
    for (const Vec2 point : points) std::cout << ' ' << tidy_metres(point.x) << ',' << tidy_metres(point.y);
    std::cout << '\n';
}

}  // namespace

int path_command(Flags& flags) {
    std::string map;
    std::string scenario;
    std::optional<Vec2> from;
    std::optional<Vec2> to;
    float radius = 0.3F;
    bool json = false;
    Limits limits;
    flags.text("MAP", "", map, "A Tiled or Moving AI map. A tile is one metre.").required();
    flags.text("--scen", "FILE", scenario, "Route each case of this Moving AI scenario file.");
    add_place_flag(flags, "--from", from, "Route one trip, from this place.");
    add_place_flag(flags, "--to", to, "Where that trip ends.");
    add_radius_flag(flags, radius);
    add_json_flag(flags, json);
    add_limit_flags(flags, limits);
    flags.parse();
    if (scenario.empty() ? !(from && to) : from || to) throw UsageError("give either --scen, or --from and --to");

    const Level level = load_map_file(map, limits);
    print_diagnostics(level.warnings);
    Files files(limits);
    const std::vector<PathCase> cases =
        scenario.empty() ? std::vector{PathCase{*from, *to}} : read_path_cases(scenario, level.terrain, files);
    const PathFinder finder(level.terrain, std::array{radius});
    std::vector<Vec2> points;
    for (const PathCase& trip : cases) {
        const PathRequest request{trip.from, trip.to, radius};
        if (finder.find(request, points).found) points.insert(points.begin(), trip.from);
        if (json) {
            print_path_json(points);
        } else if (points.empty()) {
            std::cout << "no path: " << why_no_path(level.terrain, request) << '\n';
        } else {
            print_path_text(points);
        }
    }
    return exit_ok;
}

}  // namespace hearsay::cli
