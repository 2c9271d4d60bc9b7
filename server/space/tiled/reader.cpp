#include "space/tiled/reader.hpp"

#include "space/tiled/solids.hpp"
#include "space/tiled/terrain_layers.hpp"

namespace hearsay::tiled {
namespace {

/// Templates can expand a few bytes of a map into any amount of memory, so each byte costs one tile of budget.
double bytes_in(const PlacedObject& placed) {
    const MapObject& object = placed.object;
    size_t bytes = object.name.size() + object.class_name.size() + placed.outline.points.size() * sizeof(Point);
    for (const auto& property : object.properties)
        bytes += sizeof property + property.first.size() + property.second.size();
    return static_cast<double>(bytes);
}

}  // namespace

Level read_map(const MapSource& source, Files& files, MapReading reading) {
    Documents documents(files);
    const Element& map = documents.open(source.file, "map", source.where);
    const Layout layout(map, files.limits());
    const Tilesets tilesets(map, documents);
    WorkBudget budget(files.limits());
    const SolidRule rule = source.solid.value_or(SolidRule{});
    Warnings about_walls;
    Solids solids(layout, tilesets, rule, budget, about_walls);
    if (reading == MapReading::full && rule.infer && rule.layers.empty())
        solids.infer_with(Classes(map, files, documents, about_walls));
    TerrainLayers terrains(layout, source.terrains, budget);
    ObjectReader object_reader(layout, tilesets, documents, source.tile_size_m);

    std::vector<MapObject> objects;
    for (const Layer& layer : layout.layers()) {
        solids.add_layer(layer);
        terrains.add_layer(layer);
        for (const Element& element : layer.element->children) {
            if (element.tag != "object") continue;
            PlacedObject placed = object_reader.read(element, layer);
            budget.spend(bytes_in(placed), element);
            solids.add_object(layer, placed, element, source.kinds.contains(placed.object.class_name));
            if (!source.kinds.contains(placed.object.class_name)) terrains.add_object(placed);
            objects.push_back(std::move(placed.object));
        }
    }
    std::vector<bool> inferred_walls = solids.raise_inferred_walls();
    std::vector<Diagnostic> warnings = solids.warnings(map, source.terrains.has_named());
    return {.terrain = Terrain::with_terrains(layout.width(), layout.height(), source.tile_size_m, solids.take_tiles(),
                                              terrains.take_ids(), source.terrains.low()),
            .objects = std::move(objects),
            .solid_rule = solids.rule_in_words(),
            .warnings = std::move(warnings),
            .editor_corner = {static_cast<float>(layout.corner().x), static_cast<float>(layout.corner().y)},
            .inferred_walls = std::move(inferred_walls)};
}

}  // namespace hearsay::tiled
