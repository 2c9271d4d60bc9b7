#include "space/mesh/obstacle_boxes.hpp"

namespace hearsay {

ObstacleBoxes::ObstacleBoxes(const Aabb2& level) : corner_(level.low) {
    constexpr float smallest_cell_m = 4, most_cells = 1024;
    const Vec2 size_m = level.high - level.low;
    cells_per_m_ = 1 / std::max({smallest_cell_m, size_m.x / most_cells, size_m.y / most_cells});
    occupied_ = BitPlane(static_cast<int>(size_m.x * cells_per_m_) + 1, static_cast<int>(size_m.y * cells_per_m_) + 1);
}

template <class Visit>
void ObstacleBoxes::for_each_cell(const Aabb2& area, Visit visit) const {
    const TileCoord low = cell_at(area.low);
    const TileCoord high = cell_at(area.high);
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x) visit(TileCoord{x, y});
}

void ObstacleBoxes::clear() {
    occupied_ = BitPlane(occupied_.width(), occupied_.height());
    cells_.clear();
    count_ = 0;
}

void ObstacleBoxes::add(EntityId id, const ObstacleBox& box) {
    const Aabb2 bounds = box.footprint(0).bounds();
    for_each_cell(bounds, [&](TileCoord cell) {
        std::vector<Entry>& entries = cells_[key_of(cell)];
        entries.insert(std::ranges::lower_bound(entries, id, {}, &Entry::id), {bounds, cell_at(bounds.low), id, box});
        occupied_.set(cell.x, cell.y);
    });
    ++count_;
}

void ObstacleBoxes::remove(EntityId id, const ObstacleBox& box) {
    for_each_cell(box.footprint(0).bounds(), [&](TileCoord cell) {
        std::vector<Entry>& entries = cells_.at(key_of(cell));
        std::erase_if(entries, [&](const Entry& entry) { return entry.id == id && entry.box == box; });
        if (!entries.empty()) return;
        cells_.erase(key_of(cell));
        occupied_.set(cell.x, cell.y, false);
    });
    --count_;
}

std::optional<float> ObstacleBoxes::first_hit(Vec3 from, Vec3 to) const {
    std::optional<float> first;
    for_each_near(bounds_of(from.flat(), to.flat()), 0, [&](EntityId /*id*/, const ObstacleBox& box) {
        LineSpan span = LineSpan::inside(box.footprint(0), from.flat(), to.flat());
        span.clip(box.base.z - from.z, box.base.z - to.z);
        span.clip(from.z - (box.base.z + box.size.z), to.z - (box.base.z + box.size.z));
        if (!span.empty() && span.enter > 0 && span.leave < 1) first = std::min(span.enter, first.value_or(1));
    });
    return first;
}

}  // namespace hearsay
