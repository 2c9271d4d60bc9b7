#include "space/tiled/solids.hpp"

#include <algorithm>
#include <ranges>

#include "core/text/user_text.hpp"
#include "space/map_text.hpp"
#include "space/tiled/layer_data.hpp"
#include "space/tiled/layer_names.hpp"

namespace hearsay::tiled {
namespace {

bool is_named_in(const Layer& layer, const std::vector<std::string>& names) {
    return std::ranges::any_of(layer.ancestry, [&](const Element* element) {
        return std::ranges::find(names, element->get("name")) != names.end();
    });
}

void check_layer_names(const SolidRule& rule, const Layout& layout) {
    check_layers_exist(rule.layers, layout, rule.where);
    check_layers_exist(rule.low_layers, layout, rule.where);
    const auto both = std::ranges::find_first_of(rule.layers, rule.low_layers);
    if (both != rule.layers.end()) throw InputError(rule.where, in_quotes(*both) + " is in both layers and low_layers");
}

}  // namespace

Solids::Solids(const Layout& layout, const Tilesets& tilesets, SolidRule rule, WorkBudget& budget, Warnings& warnings)
    : layout_(layout), tilesets_(tilesets), rule_(std::move(rule)), budget_(budget), warnings_(warnings) {
    check_layer_names(rule_, layout);
    for (uint32_t& gid : rule_.except) gid = unflipped(gid);
    std::ranges::sort(rule_.except);
    for (const Layer& layer : layout.layers())
        for (const Patch& patch : layer.patches)
            budget.spend(static_cast<double>(patch.width * patch.height), *patch.element);
    tiles_.resize(static_cast<size_t>(layout.width()) * layout.height());
}

void Solids::infer_with(Classes classes) {
    inferred_.emplace(layout_, tilesets_, std::move(classes), budget_, warnings_);
}

bool Solids::is_excepted(uint32_t gid) const {
    return gid != 0 && std::ranges::binary_search(rule_.except, unflipped(gid));
}

bool Solids::has_solid_property(const NamedValues& properties) {
    const std::string* const name = true_property(properties, rule_.properties);
    if (name != nullptr) met_properties_.insert(*name);
    return name != nullptr;
}

bool Solids::has_solid_property(const Element* tile) {
    if (tile == nullptr || rule_.properties.empty()) return false;
    const auto [entry, is_new] = is_solid_tile_.try_emplace(tile);
    if (is_new) entry->second = has_solid_property(tile->properties());
    return entry->second;
}

bool Solids::infers_on(const Layer& layer) const { return inferred_ && meaning_of(layer) != Tile::low; }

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

void Solids::add_layer(const Layer& layer) {
    if (infers_on(layer)) inferred_->start_layer(layer, meaning_of(layer) == Tile::wall);
    bool has_solids = false;
    for (const Patch& patch : layer.patches) has_solids = add_patch(layer, patch) || has_solids;
    const Point origin = layer.origin;
    if (has_solids && (origin.x != std::round(origin.x) || origin.y != std::round(origin.y))) {
        warnings_.add(layer.element->where(),
                      "the layer " + in_quotes(layer.name()) +
                          " is offset by part of a tile; its solid tiles go to the nearest whole one");
    }
}

bool Solids::add_patch(const Layer& layer, const Patch& patch) {
    const Tile meaning = meaning_of(layer);
    const auto tile_for = [&](uint32_t gid) {
        if (gid == 0 || is_excepted(gid)) return Tile::floor;
        if (has_solid_property(tilesets_.find(gid).tile) && meaning == Tile::floor) return Tile::wall;
        if (meaning != Tile::floor || !rule_.layers.empty() || !tilesets_.find(gid).collides) return meaning;
        met_collides_ = true;
        return Tile::wall;
    };
    std::vector<uint32_t> ids = read_tile_ids(*layer.element, *patch.element, patch.width * patch.height);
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
    if (!infers_on(layer)) return has_solids;
    if (!rule_.except.empty()) std::ranges::replace_if(ids, [&](uint32_t gid) { return is_excepted(gid); }, 0);
    return inferred_->add_patch(patch, ids) || has_solids;
}

void Solids::add_object(const Layer& layer, const PlacedObject& placed, const Element& written, bool spawns) {
    // A template's gid counts in the template's own tilesets, so `except` cannot name it.
    if (is_excepted(static_cast<uint32_t>(written.integer("gid", 0)))) return;
    if (infers_on(layer)) inferred_->add_object(placed, spawns);
    Tile meaning = meaning_of(layer);
    if (!spawns && has_solid_property(placed.object.properties) && meaning == Tile::floor) meaning = Tile::wall;
    if (meaning == Tile::floor) return;
    for (const TileRun& run : runs_of_object(placed, layout_, budget_, warnings_))
        for (int64_t x = run.first; x < run.end; ++x) raise(x, run.y, meaning);
}

std::vector<bool> Solids::raise_inferred_walls() {
    std::vector<bool> walls = inferred_ ? inferred_->take_walls() : std::vector<bool>();
    bool has_any = false;
    for (size_t at = 0; at < walls.size(); ++at) {
        if (!walls[at]) continue;
        walls[at] = std::exchange(tiles_[at], Tile::wall) != Tile::wall;
        has_any = has_any || walls[at];
    }
    return has_any ? std::move(walls) : std::vector<bool>();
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
    for (const std::string& name : met_properties_) say("tiles with the property " + in_quotes(name));
    say_layers("objectgroup", "shapes on the layer");
    if (inferred_)
        for (const std::string& source : inferred_->sources() | std::views::take(max_names_listed)) say(source);
    if (words.empty()) say("no walls");
    if (!rule_.low_layers.empty()) say(name_list(rule_.low_layers) + " stopping walking only");
    if (!rule_.except.empty()) say("leaving out the tile ids in 'except'");
    return (rule_.layers.empty() && rule_.properties.empty() ? "by default, " : "by map.solid, ") + words;
}

std::vector<Diagnostic> Solids::warnings(const Element& map, bool has_terrains) const {
    std::vector<Diagnostic> found;
    if (!has_terrains && std::ranges::all_of(tiles_, [](Tile tile) { return tile == Tile::floor; })) {
        const std::vector<std::string> names = layer_and_group_names(layout_);
        found.push_back(
            {map.where(),
             "nothing on this map is solid; draw walls on a layer with 'collision' in its name, give their tiles the "
             "property 'collides', or list their layers in map.solid" +
                 (names.empty() ? "" : ". It has " + name_list(names)),
             Severity::warning});
    }
    if (!rule_.properties.empty() && met_properties_.empty()) {
        found.push_back({rule_.where,
                         "no tile or object on this map has the property " + name_list(rule_.properties) +
                             "; check the spelling in 'properties'",
                         Severity::warning});
    }
    std::ranges::move(warnings_.list(), std::back_inserter(found));
    return found;
}

}  // namespace hearsay::tiled
