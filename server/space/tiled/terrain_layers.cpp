#include "space/tiled/terrain_layers.hpp"

#include "space/tiled/layer_data.hpp"
#include "space/tiled/layer_names.hpp"
#include "space/tiled/raster.hpp"

namespace hearsay::tiled {

TerrainLayers::TerrainLayers(const Layout& layout, const TerrainTypes& types, WorkBudget& budget)
    : layout_(layout), types_(types), budget_(budget) {
    for (const TerrainType& type : types.rows) check_layers_exist(type.drawn_as, layout, type.where);
    if (types.has_named()) ids_.resize(static_cast<size_t>(layout.width()) * layout.height());
}

void TerrainLayers::paint(int64_t x, int64_t y) {
    if (x >= 0 && y >= 0 && x < layout_.width() && y < layout_.height()) ids_[y * layout_.width() + x] = *of_layer_;
}

void TerrainLayers::add_layer(const Layer& layer) {
    // A layer's own name counts before that of its group.
    of_layer_.reset();
    for (const Element* element : layer.ancestry)
        if (const std::optional<TerrainId> id = types_.drawn_as(element->get("name"))) of_layer_ = id;
    if (!of_layer_) return;
    for (const Patch& patch : layer.patches) {
        const std::vector<uint32_t> gids = read_tile_ids(*layer.element, *patch.element, patch.width * patch.height);
        for (int64_t y = 0; y < patch.height; ++y)
            for (int64_t x = 0; x < patch.width; ++x)
                if (unflipped(gids[y * patch.width + x]) != 0) paint(patch.x + x, patch.y + y);
    }
}

void TerrainLayers::add_object(const PlacedObject& placed) {
    if (!of_layer_ || placed.outline.form != Outline::Form::closed) return;
    for (const TileRun& run :
         covered_runs(placed.outline.points, layout_.width(), layout_.height(), budget_, placed.element))
        for (int64_t x = run.first; x < run.end; ++x) paint(x, run.y);
}

}  // namespace hearsay::tiled
