#include "net/map/piece_window.hpp"

#include <algorithm>
#include <utility>

namespace hearsay::net {

std::vector<PieceCoord> PieceWindow::move_to(const Terrain& terrain, const PieceLayer& layer, const Aabb2& area) {
    const PieceCoord first = piece_at(terrain, area.low), last = piece_at(terrain, area.high);
    const PieceCoord middle = piece_at(terrain, area.low * 0.5F + area.high * 0.5F);
    const PieceCoord low{std::max(first.column, middle.column - reach), std::max(first.row, middle.row - reach)};
    const PieceCoord high{std::min(last.column, middle.column + reach), std::min(last.row, middle.row + reach)};
    const bool is_new_layer = std::exchange(layer_, layer) != layer;
    if (!is_new_layer && low == low_ && high == high_) return {};
    low_ = low;
    high_ = high;

    std::vector<PieceCoord> forgotten;
    for (const PieceCoord piece : held_)
        if (is_new_layer || piece.column < low.column - 1 || piece.column > high.column + 1 ||
            piece.row < low.row - 1 || piece.row > high.row + 1)
            forgotten.push_back(piece);
    for (const PieceCoord piece : forgotten) held_.erase(piece);

    missing_.clear();
    for (int row = low.row; row <= high.row; ++row)
        for (int column = low.column; column <= high.column; ++column)
            if (!held_.contains({column, row})) missing_.push_back({column, row});
    std::ranges::stable_sort(missing_, std::greater(), [&](PieceCoord piece) {
        const int columns = piece.column - middle.column, rows = piece.row - middle.row;
        return columns * columns + rows * rows;
    });
    return forgotten;
}

void PieceWindow::note_sent() {
    held_.insert(missing_.back());
    missing_.pop_back();
}

}  // namespace hearsay::net
