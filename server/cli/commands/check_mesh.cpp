#include "cli/commands/check_mesh.hpp"

#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output/image.hpp"
#include "cli/output/output.hpp"
#include "model/format.hpp"
#include "space/map_text.hpp"
#include "space/mesh/heightmap.hpp"
#include "space/mesh/outlines.hpp"

namespace hearsay::cli {
namespace {

double to_centimetres(float metres) { return std::round(static_cast<double>(metres) * 100) / 100; }

float ground_area_m2(const MeshTerrain& ground) {
    double area = 0;
    for (const NavPolygon& polygon : ground.nav_mesh().polygons())
        for (size_t at = 2; at < polygon.corner_count; ++at)
            area +=
                std::abs(Triangle{polygon.corners()[0], polygon.corners()[at - 1], polygon.corners()[at]}.normal().z);
    return static_cast<float>(area / 2);
}

/// The ground under one pixel, lowest first.
std::vector<NavPoint> nav_points_under(const NavMesh& mesh, Vec2 flat) {
    std::vector<NavPoint> under;
    for (const NavPolygon* polygon : mesh.polygons_near(flat))
        if (polygon->nearest_to(flat) == flat) under.push_back(mesh.nav_point(*polygon, flat));
    std::ranges::sort(under, {}, [](const NavPoint& it) { return it.point.z; });
    const auto twins = std::ranges::unique(under, [](auto a, auto b) { return b.point.z - a.point.z < 0.4F; });
    under.erase(twins.begin(), twins.end());
    return under;
}

/// From green to yellow with height, or red if not connected to the largest region.
Colour colour_of_ground(float share_of_height, bool in_largest_region) {
    const auto between = [&](float low, float high) {
        return static_cast<uint8_t>(low + (high - low) * std::clamp(share_of_height, 0.F, 1.F));
    };
    return in_largest_region ? Colour{between(90, 250), between(165, 235), between(130, 150)}
                             : Colour{between(200, 250), between(80, 160), between(80, 150)};
}

}  // namespace

void add_mesh_flags(Flags& flags, MeshSettings& settings) {
    const auto take_up = [&settings](const std::string& text) {
        if (lower_case(text) != "y" && lower_case(text) != "z") throw UsageError("expected y or z");
        settings.up = lower_case(text) == "y" ? MeshSettings::Up::y : MeshSettings::Up::z;
    };
    const auto take_scale = [&settings](const std::string& text) {
        settings.scale = number_in<float>(trimmed(text)).value_or(0);
        if (!(settings.scale >= 1e-4F && settings.scale <= 1000)) throw UsageError("expected 0.0001 to 1000");
    };
    const auto take_climb = [&settings](const std::string& text) {
        settings.climb_m = number_in<float>(trimmed(text)).value_or(-1);
        if (!(settings.climb_m >= 0 && settings.climb_m <= settings.height_m / 2))
            throw UsageError("expected 0 to 0.9");
    };
    const auto take_mirror = [&settings](const std::string& text) {
        if (lower_case(text) != "x" && lower_case(text) != "y") throw UsageError("expected x or y");
        settings.mirror = lower_case(text) == "x" ? MeshSettings::Mirror::x : MeshSettings::Mirror::y;
    };
    flags.custom("--up", "AXIS", "Which axis of a 3D level's file points up: y or z.", take_up).default_text = "y";
    flags.custom("--mirror", "AXIS", "Negate a 3D level's x or y.", take_mirror);
    flags.custom("--scale", "METRES", "How long a unit of a 3D level's file is.", take_scale).default_text = "1";
    flags.custom("--climb", "METRES", "The highest step to take on a 3D level.", take_climb).default_text = "0.5";
    flags.toggle("--navmesh", settings.is_navmesh, "The 3D level already is a navigation mesh.");
}

void check_mesh_flags(MapFormat format, const MeshSettings& settings) {
    if (!is_mesh_format(format) && settings != MeshSettings{})
        throw UsageError(
            "--up, --mirror, --scale, --climb and --navmesh are for an OBJ or glTF file; a world sets them in its "
            "'map'");
}

int check_heightmap(const std::string& path, const Limits& limits, bool json, const std::string& png) {
    if (!png.empty()) throw UsageError("--png needs a heightmap's size; give a world that lists it in 'parts'");
    Files files(limits);
    const HeightSamples map = read_height_samples({.file = path}, files);
    const auto [lowest, highest] = std::ranges::minmax(map.samples);
    if (json) {
        print_json({{"columns", map.columns}, {"rows", map.rows}, {"lowest", lowest}, {"highest", highest}});
    } else {
        std::cout << escaped(path) << ": a heightmap of " << map.columns << " by " << map.rows << " samples, from "
                  << lowest << " to " << highest << " of 65535\n"
                  << "To see its ground, check a world that gives its 'size' and 'height' in the map's 'parts'.\n";
    }
    return exit_ok;
}

void print_mesh_report(const std::string& path, const Level& level, bool json) {
    const MeshTerrain& ground = *level.terrain.mesh();
    const auto [low, high] = ground.bounds();
    const float area_m2 = ground_area_m2(ground);
    const float largest_region_m2 = std::min(ground.largest_region().area_m2(), area_m2);
    const Vec3 sample = ground.random_position(ground.everywhere(), RandomKey(0)).value_or(Position{}).point();
    if (json) {
        const auto listed = [](Vec3 it) {
            return Json{to_centimetres(it.x), to_centimetres(it.y), to_centimetres(it.z)};
        };
        return print_json({{"triangles", ground.triangles().size()},
                           {"low", listed(low)},
                           {"high", listed(high)},
                           {"polygons", ground.nav_mesh().polygons().size()},
                           {"ground_m2", to_centimetres(area_m2)},
                           {"pieces", ground.nav_mesh().regions()},
                           {"largest_piece_m2", to_centimetres(largest_region_m2)},
                           {"largest_piece_at", listed(sample)},
                           {"warnings", level.warnings.size()}});
    }
    std::cout << escaped(path) << ": " << counted(ground.triangles().size(), "triangle") << " from "
              << format_point(low) << " to " << format_point(high) << "; " << counted(level.warnings.size(), "warning")
              << '\n'
              << grouped(std::llround(area_m2)) << " square metres of ground in "
              << counted(ground.nav_mesh().regions(), "piece") << ". The largest that is not a roof has "
              << grouped(std::llround(largest_region_m2)) << ", and holds " << format_point(sample) << ".\n";
}

void write_mesh_png(const MeshTerrain& ground, const std::string& path) {
    constexpr int side = 800, gap = 8;
    constexpr size_t max_layers = 8;
    const auto [low, high] = ground.bounds();
    const float pixel_m = std::max(high.x - low.x, high.y - low.y) / side;
    const int width = static_cast<int>((high.x - low.x) / pixel_m) + 1;
    const int height = static_cast<int>((high.y - low.y) / pixel_m) + 1;
    const auto for_each_pixel = [&, corner = low.flat()](auto&& visit) {
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x)
                visit(x, y,
                      nav_points_under(ground.nav_mesh(),
                                       corner + Vec2{static_cast<float>(x), static_cast<float>(y)} * pixel_m));
    };
    size_t layers = 1;
    for_each_pixel(
        [&](int /*x*/, int /*y*/, const auto& under) { layers = std::clamp(under.size(), layers, max_layers); });

    Image image(static_cast<int>(layers) * (width + gap) - gap, height, {50, 52, 60});
    for (int layer = 1; layer < static_cast<int>(layers); ++layer)
        image.fill(layer * (width + gap) - gap, 0, gap, height, {255, 255, 255});
    const uint32_t largest_region = ground.largest_region().region();
    for_each_pixel([&, floor_m = low.z, tall_m = std::max(high.z - low.z, 1.F)](int x, int y, const auto& under) {
        for (size_t layer = 0; layer < layers && !under.empty(); ++layer) {
            const NavPoint& shown = under[std::min(layer, under.size() - 1)];
            image.fill(static_cast<int>(layer) * (width + gap) + x, y, 1, 1,
                       colour_of_ground((shown.point.z - floor_m) / tall_m, shown.polygon->region == largest_region));
        }
    });
    image.write_png(path);
}

}  // namespace hearsay::cli
