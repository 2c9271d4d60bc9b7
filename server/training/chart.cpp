#include "training/chart.hpp"

#include <algorithm>
#include <numeric>
#include <pugixml.hpp>
#include <sstream>

#include "training/evaluation_text.hpp"

namespace hearsay::training {
namespace {

constexpr float page_width = 1000, page_margin = 24;
constexpr double trace_length_s = 15;
constexpr size_t max_paths = 10, max_points = 150;
constexpr const char* learner_blue = "#2563b0";
constexpr const char* predator_red = "#c8372d";
constexpr const char* meal_green = "#2f9e44";
constexpr const char* collision_amber = "#e8a013";
constexpr const char* ink = "#222222";

class Svg {
public:
    Svg() : root_(document_.append_child("svg")) {
        root_.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
        root_.append_attribute("font-family") = "sans-serif";
        set_numbers(root_, {{"font-size", 13.F}});
    }

    void text(Vec2 at, const std::string& words, const char* colour = ink, const char* anchor = "start") {
        pugi::xml_node element = add("text", colour, {{"x", at.x}, {"y", at.y}});
        element.append_attribute("text-anchor") = anchor;
        element.text() = words.c_str();
    }

    void box(const Aabb2& area, const char* colour) {
        const Vec2 size = area.high - area.low;
        add("rect", colour, {{"x", area.low.x}, {"y", area.low.y}, {"width", size.x}, {"height", size.y}})
            .append_attribute("shape-rendering") = "crispEdges";
    }

    void disc(Vec2 at, float radius, const char* colour) {
        add("circle", colour, {{"cx", at.x}, {"cy", at.y}, {"r", radius}});
    }

    void line(std::span<const Vec2> points, const char* colour) {
        std::string list;
        for (const Vec2 point : points) list += decimal(point.x, 1) + "," + decimal(point.y, 1) + " ";
        pugi::xml_node element = add("polyline", "none", {});
        element.append_attribute("stroke") = colour;
        element.append_attribute("points") = list.c_str();
    }

    /// Sizes the page and puts a background behind what was drawn. Call it once.
    std::string finish(float height) {
        const Numbers size = {{"width", page_width}, {"height", height}};
        set_numbers(root_, size);
        root_.prepend_move(add("rect", "white", size));
        std::ostringstream out;
        document_.save(out, "", pugi::format_indent | pugi::format_no_declaration);
        return out.str();
    }

private:
    using Numbers = std::initializer_list<std::pair<const char*, float>>;

    static void set_numbers(pugi::xml_node element, Numbers numbers) {
        for (const auto& [name, value] : numbers) element.append_attribute(name) = decimal(value, 1).c_str();
    }

    pugi::xml_node add(const char* name, const char* fill, Numbers numbers) {
        pugi::xml_node element = root_.append_child(name);
        set_numbers(element, numbers);
        element.append_attribute("fill") = fill;
        return element;
    }

    pugi::xml_document document_;
    pugi::xml_node root_;
};

/// Downsamples the curve to at most `max_points`, each the mean of an equal part.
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

/// Maps world positions to the page.
struct MapFrame {
    Vec2 corner;
    float scale;
    Vec2 origin;  ///< The position that is drawn at `corner`.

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
    const EpisodeStats record = run_episode(environment, std::make_shared<NetPolicy>(nets), 1, trace_length_s, &trace);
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
    const std::string span = decimal(trace_length_s, 0) + " s ";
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
    return svg.finish(at.y + page_margin);
}

}  // namespace hearsay::training
