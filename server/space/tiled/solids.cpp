#include "space/tiled/solids.hpp"

#include <algorithm>

#include "core/spelling.hpp"
#include "space/map_text.hpp"
#include "space/tiled/layer_data.hpp"

namespace hearsay::tiled {
namespace {

bool is_named_in(const Layer& layer, const std::vector<std::string>& names) {
    return std::ranges::find_first_of(layer.names, names) != layer.names.end();
}

/// "'a', 'b', 'c'", cut short when there are many.
std::string name_list(const std::vector<std::string>& names) {
    constexpr size_t most_listed = 20;
    std::string list;
    for (size_t i = 0; i < std::min(names.size(), most_listed); ++i) list += (i > 0 ? ", " : "") + in_quotes(names[i]);
    return names.size() > most_listed ? list + " and others" : list;
}

std::vector<std::string> layer_and_group_names(const Layout& layout) {
    std::vector<std::string_view> names;
    for (const Layer& layer : layout.layers()) names.insert(names.end(), layer.names.begin(), layer.names.end());
    std::ranges::sort(names);
    return {names.begin(), std::unique(names.begin(), names.end())};
}

void check_layer_names(const SolidRule& rule, const Layout& layout) {
    const std::vector<std::string> known = layer_and_group_names(layout);
    for (const auto* names : {&rule.layers, &rule.low_layers}) {
        for (const std::string& name : *names) {
            if (std::ranges::binary_search(known, name)) continue;
            const std::string near = suggestion(name, known);
            const std::string hint = near.empty() && !known.empty() ? "; it has " + name_list(known) : near;
            throw InputError(rule.where, "the map has no layer named " + in_quotes(name) + hint);
        }
    }
    const auto both = std::ranges::find_first_of(rule.layers, rule.low_layers);
    if (both != rule.layers.end()) throw InputError(rule.where, in_quotes(*both) + " is in both layers and low_layers");
}

/// The first of `count` tiles whose centre is not before `coordinate`.
int64_t first_centre_from(double coordinate, int count) {
    return static_cast<int64_t>(std::clamp(std::ceil(coordinate - 0.5), 0., static_cast<double>(count)));
}

}  // namespace

Solids::Solids(const Layout& layout, const Tilesets& tilesets, SolidRule rule, Allowance& allowance)
    : layout_(layout), tilesets_(tilesets), rule_(std::move(rule)), allowance_(allowance) {
    check_layer_names(rule_, layout);
    for (uint32_t& gid : rule_.except) gid = unflipped(gid);
    std::ranges::sort(rule_.except);
    for (const Layer& layer : layout.layers())
        for (const Patch& patch : layer.patches)
            allowance.spend(static_cast<double>(patch.width * patch.height), *patch.element);
    tiles_.resize(static_cast<size_t>(layout.width()) * layout.height());
}

Tile Solids::meaning_of(const Layer& layer) const {
    if (is_named_in(layer, rule_.low_layers)) return Tile::low;
    const bool is_wall = rule_.layers.empty() ? lower_case(layer.name()).find("collision") != std::string::npos
                                              : is_named_in(layer, rule_.layers);
    return is_wall ? Tile::wall : Tile::floor;
}

void Solids::raise(int64_t x, int64_t y, Tile tile) {
    if (x < 0 || y < 0 || x >= layout_.width() || y >= layout_.height()) return;
    Tile& there = tiles_[y * layout_.width() + x];
    there = std::max(there, tile);
}

void Solids::add_tiles(const Layer& layer) {
    bool has_solids = false;
    for (const Patch& patch : layer.patches) has_solids = add_patch(layer, patch) || has_solids;
    const Point origin = layer.origin;
    if (has_solids && (origin.x != std::round(origin.x) || origin.y != std::round(origin.y)))
        off_grid_.push_back(&layer);
}

bool Solids::add_patch(const Layer& layer, const Patch& patch) {
    const Tile meaning = meaning_of(layer);
    const auto tile_for = [&](uint32_t gid) {
        if (gid == 0 || std::ranges::binary_search(rule_.except, gid)) return Tile::floor;
        if (meaning != Tile::floor || !rule_.layers.empty() || !tilesets_.find(gid).collides) return meaning;
        met_collides_ = true;
        return Tile::wall;
    };
    const std::vector<uint32_t> ids = read_tile_ids(*layer.element, *patch.element, patch.width * patch.height);
    bool has_solids = false;
    uint32_t last_id = 0;
    Tile tile = Tile::floor;
    for (int64_t y = 0; y < patch.height; ++y) {
        for (int64_t x = 0; x < patch.width; ++x) {
            const uint32_t id = unflipped(ids[y * patch.width + x]);
            if (id != std::exchange(last_id, id)) tile = tile_for(id);
            if (tile == Tile::floor) continue;
            raise(patch.x + x, patch.y + y, tile);
            has_solids = true;
        }
    }
    return has_solids;
}

void Solids::add_shape(const Layer& layer, const Outline& outline, const Element& object) {
    const Tile meaning = meaning_of(layer);
    const auto gid = unflipped(static_cast<uint32_t>(object.whole("gid", 0)));
    if (meaning == Tile::floor || (gid != 0 && std::ranges::binary_search(rule_.except, gid))) return;
    if (outline.form == Outline::Form::closed && fill(outline.points, meaning, object)) return;
    Unheld& unheld = outline.form == Outline::Form::line ? lines_ : slivers_;
    if (unheld.count++ == 0) unheld.first = object.where();
}

/// Finds where the edges cross each row of centres, and fills between each pair of crossings.
bool Solids::fill(const std::vector<Point>& polygon, Tile tile, const Element& object) {
    constexpr double tiles_per_crossing = 64;
    std::vector<std::pair<int64_t, double>> crossings;
    Point from = polygon.back();
    for (const Point to : polygon) {
        const int64_t first = first_centre_from(std::min(from.y, to.y), layout_.height());
        const int64_t end = first_centre_from(std::max(from.y, to.y), layout_.height());
        allowance_.spend(static_cast<double>(end - first) * tiles_per_crossing, object);
        for (int64_t y = first; y < end; ++y)
            crossings.emplace_back(
                y, from.x + (static_cast<double>(y) + 0.5 - from.y) * (to.x - from.x) / (to.y - from.y));
        from = to;
    }
    std::ranges::sort(crossings);
    bool covers_any = false;
    for (size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const int64_t first = first_centre_from(crossings[i].second, layout_.width());
        const int64_t end = first_centre_from(crossings[i + 1].second, layout_.width());
        allowance_.spend(static_cast<double>(end - first), object);
        for (int64_t x = first; x < end; ++x) raise(x, crossings[i].first, tile);
        covers_any = covers_any || first < end;
    }
    return covers_any;
}

std::string Solids::rule_in_words() const {
    std::string words;
    const auto say = [&](const std::string& part) { words += (words.empty() ? "" : "; ") + part; };
    const auto say_layers = [&](std::string_view tag, const std::string& opening) {
        std::vector<std::string> names;
        for (const Layer& layer : layout_.layers())
            if (layer.element->tag == tag && meaning_of(layer) == Tile::wall) names.emplace_back(layer.name());
        if (!names.empty()) say(opening + (names.size() > 1 ? "s " : " ") + name_list(names));
    };
    say_layers("layer", "tiles on the layer");
    if (met_collides_) say("tiles with the property 'collides'");
    say_layers("objectgroup", "shapes on the layer");
    if (words.empty()) say("no walls");
    if (!rule_.low_layers.empty()) say(name_list(rule_.low_layers) + " stopping walking only");
    if (!rule_.except.empty()) say("leaving out the tile ids in 'except'");
    return (rule_.layers.empty() ? "by default, " : "by map.solid, ") + words;
}

std::vector<Diagnostic> Solids::warnings(const Element& map) const {
    std::vector<Diagnostic> found;
    const auto warn = [&](Location where, std::string message) {
        found.push_back({std::move(where), std::move(message), Severity::warning});
    };
    if (std::ranges::all_of(tiles_, [](Tile tile) { return tile == Tile::floor; })) {
        const std::vector<std::string> names = layer_and_group_names(layout_);
        warn(map.where(),
             "nothing on this map is solid; draw walls on a layer with 'collision' in its name, give their tiles the "
             "property 'collides', or list their layers in map.solid" +
                 (names.empty() ? "" : ". It has " + name_list(names)));
    }
    const auto warn_of = [&](const Unheld& unheld, const std::string& problem) {
        if (unheld.count == 0) return;
        warn(unheld.first, problem + (unheld.count > 1 ? " (the first of " + std::to_string(unheld.count) + ")" : ""));
    };
    warn_of(lines_, "this collision line stops nothing, since only whole tiles can be solid");
    warn_of(slivers_, "this collision shape stops nothing, since it covers no tile's centre");
    for (const Layer* layer : off_grid_) {
        warn(layer->element->where(), "the layer " + in_quotes(layer->name()) +
                                          " is offset by part of a tile; its solid tiles go to the nearest whole one");
    }
    return found;
}

}  // namespace hearsay::tiled
