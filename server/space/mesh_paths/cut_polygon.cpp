#include "space/mesh_paths/cut_polygon.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <tuple>

#include "core/math/hasher.hpp"
#include "space/mesh/plan_view.hpp"

namespace hearsay {
namespace {

/// A corner this near to a cut lies on it, and a border this short is none.
constexpr float cut_tolerance_m = 0.0005F;
constexpr uint32_t overlap_test_work = 3, split_work = 12, piece_work = 60;

class PolygonCutter {
public:
    PolygonCutter(const NavMesh& nav, const NavPolygon& polygon, uint32_t& work)
        : nav_(nav), polygon_(polygon), origin_(polygon.all_corners[0].flat()), work_(work) {}

    std::vector<PolygonPiece> run(float cost, std::span<const Overlay> overlays) {
        Outline whole;
        for (const Vec3 corner : polygon_.corners())
            whole.push_back({corner.flat() - origin_, static_cast<uint32_t>(whole.size())});
        std::vector<const Overlay*> sorted;
        for (const Overlay& overlay : overlays) sorted.push_back(&overlay);
        std::ranges::stable_sort(sorted, {}, [](const Overlay* it) { return it->footprint.centre().x; });
        cut(whole, cost, sorted);
        join_pieces();
        return std::move(pieces_);
    }

private:
    /// Lines below this are the polygon's edges. From it on each cut takes two numbers, one for each of its sides.
    static constexpr uint32_t first_cut = 8;

    struct Corner {
        Vec2 at;
        uint32_t line = 0;  ///< What the edge to the next corner lies on.
    };
    using Outline = boost::container::small_vector<Corner, 10>;

    /// A piece's edge that lies on a cut. `low` and `high` are its ends' distances along the cut.
    struct CutEdge {
        uint32_t line = 0, piece = 0;
        float low = 0, high = 0;
        Vec2 low_end, high_end;
    };

    float distance_to(const Overlay& overlay, const Footprint::Face& face, Vec2 point) const {
        const float metres = face.distance_to(point + (origin_ - overlay.footprint.centre()));
        return std::abs(metres) < cut_tolerance_m ? 0 : metres;
    }

    bool may_overlap(const Outline& outline, const Overlay& overlay) {
        work_ += overlap_test_work;
        return std::ranges::all_of(overlay.footprint.faces(), [&](const Footprint::Face& face) {
            return std::ranges::any_of(outline, [&](Corner it) { return distance_to(overlay, face, it.at) < 0; });
        });
    }

    /// Leaves the part behind the face in `outline`, and returns the part in front. Either may be empty.
    Outline split(Outline& outline, const Overlay& overlay, const Footprint::Face& face) {
        work_ += split_work;
        const auto distance_of = [&](Corner corner) { return distance_to(overlay, face, corner.at); };
        if (std::ranges::none_of(outline, [&](Corner it) { return distance_of(it) > 0; })) return {};
        if (std::ranges::none_of(outline, [&](Corner it) { return distance_of(it) < 0; }))
            return std::exchange(outline, {});
        const uint32_t line = first_cut + 2 * static_cast<uint32_t>(cut_directions_.size());
        cut_directions_.push_back({-face.normal.y, face.normal.x});
        const auto part = [&](float side, uint32_t side_line) {
            Outline kept;
            for (size_t at = 0; at < outline.size(); ++at) {
                const Corner corner = outline[at], next = outline[(at + 1) % outline.size()];
                const float here = side * distance_of(corner), there = side * distance_of(next);
                if (here >= 0) kept.push_back({corner.at, here == 0 && there <= 0 ? side_line : corner.line});
                if (here * there < 0)
                    kept.push_back({corner.at + (next.at - corner.at) * (here / (here - there)),
                                    here > 0 ? side_line : corner.line});
            }
            return kept;
        };
        Outline front = part(1, line);
        outline = part(-1, line + 1);
        return front;
    }

    void cut(Outline outline, float cost, std::span<const Overlay* const> overlays) {
        std::vector<const Overlay*> over;
        for (const Overlay* overlay : overlays)
            if (overlay->cost > cost && may_overlap(outline, *overlay)) over.push_back(overlay);
        if (over.empty()) return add_piece(outline, cost);
        // The middle one divides the rest most evenly.
        const auto middle = over.begin() + std::ssize(over) / 2;
        const Overlay& overlay = **middle;
        over.erase(middle);
        for (const Footprint::Face& face : overlay.footprint.faces()) {
            if (Outline front = split(outline, overlay, face); !front.empty()) cut(std::move(front), cost, over);
            if (outline.empty()) return;
        }
        if (overlay.cost < infinity) cut(std::move(outline), overlay.cost, over);
    }

    void add_piece(const Outline& outline, float cost) {
        work_ += piece_work;
        const auto index = static_cast<uint32_t>(pieces_.size());
        PolygonPiece& piece = pieces_.emplace_back(PolygonPiece{.cost = cost});
        Hasher hasher;
        for (size_t at = 0; at < outline.size(); ++at) {
            auto [from, line] = outline[at];
            Vec2 to = outline[(at + 1) % outline.size()].at;
            piece.corners.push_back(from);
            hasher.add(from);
            if (line < first_cut) {
                piece.rims.push_back({line, share_along(line, from), share_along(line, to)});
                continue;
            }
            const Vec2 along = cut_directions_[(line - first_cut) / 2];
            if (dot(from, along) > dot(to, along)) std::swap(from, to);
            cut_edges_.push_back({line, index, dot(from, along), dot(to, along), from, to});
        }
        piece.shape_hash = static_cast<uint32_t>(hasher.value()) | 1U;
    }

    float share_along(uint32_t edge, Vec2 point) const {
        const Vec2 from = polygon_.all_corners[edge].flat();
        const Vec2 way = polygon_.all_corners[(edge + 1) % polygon_.corner_count].flat() - from;
        return way == Vec2{} ? 0 : dot(point - (from - origin_), way) / length_squared(way);
    }

    /// Pieces are neighbours where their edges overlap on opposite sides of one cut.
    void join_pieces() {
        std::ranges::stable_sort(cut_edges_, {}, [](const CutEdge& it) { return std::pair{it.line / 2, it.low}; });
        for (auto one = cut_edges_.begin(); one != cut_edges_.end(); ++one) {
            for (auto other = one + 1; other != cut_edges_.end() && other->line / 2 == one->line / 2 &&
                                       other->low < one->high - cut_tolerance_m;
                 ++other) {
                if (other->line == one->line || other->high - other->low < cut_tolerance_m) continue;
                const Vec3 low = on_polygon(other->low_end);
                const Vec3 high = on_polygon(other->high < one->high ? other->high_end : one->high_end);
                const auto [front, back] =
                    one->line % 2 == 0 ? std::pair{one->piece, other->piece} : std::pair{other->piece, one->piece};
                pieces_[front].borders.push_back({{low, high}, back});
                pieces_[back].borders.push_back({{high, low}, front});
            }
        }
    }

    Vec3 on_polygon(Vec2 local) const { return nav_.nav_point(polygon_, origin_ + local).point; }

    const NavMesh& nav_;
    const NavPolygon& polygon_;
    Vec2 origin_;  ///< Far from the level's own origin, floats would be too coarse for the cuts.
    uint32_t& work_;
    std::vector<Vec2> cut_directions_;
    std::vector<CutEdge> cut_edges_;
    std::vector<PolygonPiece> pieces_;
};

}  // namespace

Vec2 PolygonPiece::nearest_to(Vec2 point) const { return nearest_in_convex(corners, point, std::identity{}); }

std::vector<PolygonPiece> cut_polygon(const NavMesh& nav, const NavPolygon& polygon, float cost,
                                      std::span<const Overlay> overlays, uint32_t& work) {
    return PolygonCutter(nav, polygon, work).run(cost, overlays);
}

}  // namespace hearsay
