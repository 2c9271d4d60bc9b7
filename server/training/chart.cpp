#include "training/chart.hpp"

#include <algorithm>
#include <numeric>

#include "training/evaluation_text.hpp"

namespace hearsay::training {
namespace {

constexpr float page_width = 1000, page_margin = 24;
constexpr double footage_s = 15;
constexpr size_t max_paths = 10, max_points = 150;
constexpr const char* learner_blue = "#2563b0";
constexpr const char* predator_red = "#c8372d";
constexpr const char* meal_green = "#2f9e44";
constexpr const char* collision_amber = "#e8a013";
constexpr const char* ink = "#222222";

class Svg {
public:
    void text(Vec2 at, const std::string& words, const char* colour = ink, const char* anchor = "start") {
        std::string safe;
        for (const char letter : words)
            safe += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
        body_ += "<text" + number("x", at.x) + number("y", at.y) + word("fill", colour) + word("text-anchor", anchor) +
                 ">" + safe + "</text>\n";
    }

    void box(const Aabb2& area, const char* colour) {
        body_ += "<rect" + number("x", area.low.x) + number("y", area.low.y) +
                 number("width", area.high.x - area.low.x) + number("height", area.high.y - area.low.y) +
                 word("shape-rendering", "crispEdges") + word("fill", colour) + "/>\n";
    }

    void disc(Vec2 at, float radius, const char* colour) {
        body_ +=
            "<circle" + number("cx", at.x) + number("cy", at.y) + number("r", radius) + word("fill", colour) + "/>\n";
    }

    void line(std::span<const Vec2> points, const char* colour) {
        std::string list;
        for (const Vec2 point : points) list += decimal(point.x, 1) + "," + decimal(point.y, 1) + " ";
        body_ += "<polyline" + word("fill", "none") + word("stroke", colour) + word("points", list) + "/>\n";
    }

    std::string page(float height) const {
        return "<svg" + word("xmlns", "http://www.w3.org/2000/svg") + number("width", page_width) +
               number("height", height) + word("font-family", "sans-serif") + number("font-size", 13) + ">\n<rect" +
               number("width", page_width) + number("height", height) + word("fill", "white") + "/>\n" + body_ +
               "</svg>\n";
    }

private:
    static std::string word(const std::string& name, const std::string& value) {
        return " " + name + "=\"" + value + "\"";
    }
    static std::string number(const std::string& name, float value) { return word(name, decimal(value, 1)); }

    std::string body_;
};

/// The means of equal stretches.
LearningCurve thinned(const LearningCurve& curve) {
    const size_t count = std::min(curve.size(), max_points);
    LearningCurve means;
    for (size_t part = 0; part < count; ++part) {
        const size_t first = part * curve.size() / count;
        const auto stretch = std::span(curve).subspan(first, (part + 1) * curve.size() / count - first);
        means.push_back(std::accumulate(stretch.begin(), stretch.end(), 0.F) / static_cast<float>(stretch.size()));
    }
    return means;
}

void draw_curve(Svg& svg, size_t column, const std::string& title, const LearningCurve& curve,
                const std::string& unit) {
    constexpr float width = (page_width - page_margin) / 4;
    const float left = page_margin + width * static_cast<float>(column);
    const Aabb2 plot{{left + 34, 70}, {left + width - page_margin, 200}};
    svg.text({plot.low.x, plot.low.y - 8}, title);
    svg.box(plot, "#f3f4f6");
    svg.text({plot.high.x, plot.high.y + 16}, std::to_string(curve.size()) + " " + unit, ink, "end");
    const LearningCurve means = thinned(curve);
    if (means.size() < 2) return;
    const float low = std::floor(2 * std::ranges::min(means)) / 2;
    const float high = std::max(std::ceil(2 * std::ranges::max(means)) / 2, low + 0.5F);
    svg.text({plot.low.x - 4, plot.low.y + 10}, decimal(high, 1), ink, "end");
    svg.text({plot.low.x - 4, plot.high.y}, decimal(low, 1), ink, "end");
    std::vector<Vec2> points;
    for (const float mean : means)
        points.push_back({std::lerp(plot.low.x, plot.high.x,
                                    static_cast<float>(points.size()) / static_cast<float>(means.size() - 1)),
                          std::lerp(plot.high.y, plot.low.y, (mean - low) / (high - low))});
    svg.line(points, learner_blue);
}

/// Where the map lies on the page.
struct MapFrame {
    Vec2 corner;
    float scale;
    Vec2 origin;  ///< The place that is drawn at `corner`.

    Vec2 operator()(Vec2 position) const { return corner + (position - origin) * scale; }
};

void draw_terrain(Svg& svg, const Terrain& terrain, MapFrame frame) {
    svg.box({frame(terrain.bounds().low), frame(terrain.bounds().high)}, "#f3f4f6");
    const int step = 1 + std::max(terrain.width(), terrain.height()) / 200;  // Finer than that would not show.
    const auto corner = [&](int x, int y) {
        return frame(Vec2{static_cast<float>(x), static_cast<float>(y)} * terrain.tile_size_m());
    };
    for (int y = 0; y < terrain.height(); y += step) {
        const auto row = terrain.tiles().subspan(static_cast<size_t>(y) * terrain.width());
        for (int x = 0, end = 0; x < terrain.width(); x = end) {
            while (end < terrain.width() && row[end] == row[x]) end += step;
            if (row[x] != Tile::floor)
                svg.box({corner(x, y), corner(end, y + step)}, row[x] == Tile::wall ? "#80858c" : "#b5d5ee");
        }
    }
}

void draw_paths(Svg& svg, const std::map<EntityId, std::vector<Vec2>>& paths, MapFrame frame, const char* colour) {
    size_t drawn = 0;
    for (const auto& [id, path] : paths) {
        if (drawn++ == max_paths) return;
        std::vector<Vec2> points;
        for (size_t at = 0; at < path.size(); at += 1 + path.size() / max_points) points.push_back(frame(path[at]));
        points.push_back(frame(path.back()));
        svg.line(points, colour);
        svg.disc(points.back(), 3, colour);
    }
}

void draw_episode(Svg& svg, const std::string& title, const SteeringNets& nets, const Environment& environment,
                  MapFrame frame) {
    EpisodeTrace trace;
    const EpisodeStats record = run_episode(environment, std::make_shared<NetPolicy>(nets), 1, footage_s, &trace);
    svg.text(frame.corner - Vec2{0, 8}, title + ": meals " + decimal(record.meals, 0) + ", collisions " +
                                            decimal(record.collisions, 0) + ", deaths " + decimal(record.deaths, 0));
    draw_terrain(svg, environment.asset.level->terrain, frame);
    for (const Vec2 position : trace.meals) svg.disc(frame(position), 2, meal_green);
    draw_paths(svg, trace.predators, frame, predator_red);
    draw_paths(svg, trace.learners, frame, learner_blue);
    for (const Vec2 position : trace.collisions) svg.disc(frame(position), 3, collision_amber);
    for (const Vec2 position : trace.deaths) svg.box(Aabb2::around(frame(position), 3.5F), ink);
}

}  // namespace

std::string draw_training(const Training& training, const Environment& environment) {
    Svg svg;
    const std::string& kind = environment.learner().name;
    svg.text({page_margin, 28}, "How " + kind + " learned to steer");
    for (const Skill skill : all_skills)
        draw_curve(svg, raw(skill), std::string(skill_names[raw(skill)]) + ": reward",
                   training.skill_curves[raw(skill)], "steps");
    draw_curve(svg, all_skills.size(), "arbiter: score", training.arbiter_curve, "generations");

    constexpr float side = (page_width - 3 * page_margin) / 2;
    constexpr float top = 264;
    const Vec2 size_m = environment.asset.level->terrain.size_m();
    const Vec2 origin = environment.asset.level->terrain.bounds().low;
    const float scale = side / std::max(size_m.x, size_m.y);
    const std::string span = decimal(footage_s, 0) + " s ";
    draw_episode(svg, span + "before training", training.before, environment, {{page_margin, top}, scale, origin});
    draw_episode(svg, span + "after training", training.after, environment,
                 {{2 * page_margin + side, top}, scale, origin});

    Vec2 at{page_margin, top + size_m.y * scale + page_margin};
    const std::array<std::pair<std::string, const char*>, 5> legend = {{{"some paths of " + kind, learner_blue},
                                                                        {"predators", predator_red},
                                                                        {"meal", meal_green},
                                                                        {"collision", collision_amber},
                                                                        {"death", ink}}};
    for (const auto& [name, colour] : legend) {
        svg.box(Aabb2::around(at + Vec2{4, -4}, 4), colour);
        svg.text(at + Vec2{14, 0}, name);
        at.x += 44 + 7 * static_cast<float>(name.size());
    }
    return svg.page(at.y + page_margin);
}

}  // namespace hearsay::training
