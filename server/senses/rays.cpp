#include "senses/rays.hpp"

#include <algorithm>
#include "senses/mesh_rays.hpp"

namespace hearsay {
namespace {

/// One look at the ground around an eye. Places and distances are in tiles.
class TileScan {
public:
    TileScan(const Terrain& terrain, Vec2 eye_m, Tile lowest, float reach_m)
        : tiles_(terrain.tiles().data()),
          width_(terrain.width()),
          height_(terrain.height()),
          lowest_(lowest),
          eye_(eye_m * (1 / terrain.tile_size_m())),
          home_{static_cast<int>(std::floor(eye_.x)), static_cast<int>(std::floor(eye_.y))},
          reach_(std::min(reach_m / terrain.tile_size_m(), static_cast<float>(width_ + height_))) {}

    bool is_buried() const { return blocks(home_.x, home_.y); }

    /// How far a line goes before it enters a tile that blocks; infinite when that is out of reach.
    float along(Vec2 direction) const {
        const TileAt step{direction.x < 0 ? -1 : 1, direction.y < 0 ? -1 : 1};
        const Vec2 pace{1 / std::max(std::abs(direction.x), 1e-20F), 1 / std::max(std::abs(direction.y), 1e-20F)};
        const auto to_border = [](float from, int tile, int way) {
            return std::abs(static_cast<float>(way > 0 ? tile + 1 : tile) - from);
        };
        for (TileAt at = home_;;) {
            const Vec2 exit{to_border(eye_.x, at.x, step.x) * pace.x, to_border(eye_.y, at.y, step.y) * pace.y};
            const float gone = std::min(exit.x, exit.y);
            if (gone > reach_) return infinity;
            at.x += exit.x <= exit.y ? step.x : 0;
            at.y += exit.x <= exit.y ? 0 : step.y;
            if (blocks(at.x, at.y)) return gone;
        }
    }

    /// Visits the offset of each point within reach where a wall comes nearer than it is on either side.
    template <class Visit>
    void for_each_nearest_point(Visit&& visit) const {
        const int span = static_cast<int>(reach_) + 1;
        const auto toward = [](int tile, int home) { return tile + (tile < home ? 1 : 0) - (tile > home ? 1 : 0); };
        const auto gap = [](float from, int tile) {
            return std::clamp(from, static_cast<float>(tile), static_cast<float>(tile + 1)) - from;
        };
        for (int y = std::max(home_.y - span, -1); y <= std::min(home_.y + span, height_); ++y) {
            for (int x = std::max(home_.x - span, -1); x <= std::min(home_.x + span, width_); ++x) {
                if (!blocks(x, y)) continue;
                if (x != home_.x && blocks(toward(x, home_.x), y)) continue;
                if (y != home_.y && blocks(x, toward(y, home_.y))) continue;
                const Vec2 offset{gap(eye_.x, x), gap(eye_.y, y)};
                if (length_squared(offset) <= square(reach_)) visit(offset);
            }
        }
    }

private:
    bool blocks(int x, int y) const {
        return x < 0 || y < 0 || x >= width_ || y >= height_ || tiles_[static_cast<size_t>(y) * width_ + x] >= lowest_;
    }

    const Tile* tiles_;
    int width_, height_;
    Tile lowest_;
    Vec2 eye_;
    TileAt home_;
    float reach_;
};

bool has_rays_open(const Surroundings& around, Slot self) {
    const Body& body = around.scene.bodies[self];
    return around.rules.kinds[body.kind].rays && body.action != builtin::sleep;
}

/// For `kinds`, or for walls when that is null.
void cast_row(const Surroundings& around, Slot self, const Fan& fan, const KindSet* kinds, std::vector<float>& row) {
    row.resize(fan.size());
    if (kinds != nullptr) return cast_at_things(around, self, fan, {&kinds, 1}, row);
    cast_at_tiles(around.terrain, around.scene.bodies[self], fan, Tile::wall, fan.range_m(), row);
}

}  // namespace

void cast_at_things(const Surroundings& around, Slot self, const Fan& fan, std::span<const KindSet* const> names,
                    std::span<float> rows) {
    std::ranges::fill(rows, infinity);
    float widest_m = 0;
    for (const KindSet* kinds : names)
        if (kinds != nullptr)
            for (const KindId kind : kinds->members()) widest_m = std::max(widest_m, around.rules.kinds[kind].radius_m);

    const Body& body = around.scene.bodies[self];
    around.scene.for_each_near(body.place, fan.range_m() + widest_m, [&](Slot slot, Vec2 place) {
        const Body& other = around.scene.bodies[slot];
        if (slot == self || slot == body.holds || other.id == nobody) return;
        for (size_t row = 0; row < names.size(); ++row) {
            if (names[row] == nullptr || !names[row]->has(other.kind)) continue;
            if (!around.terrain.line_of_sight(body.place, place)) return;
            Vec2 offset = place - body.place;
            if (const Ruler ruler = around.terrain.ruler(); ruler.has_heights)
                offset = direction_or(offset, body.heading) * ruler(place, body.place);
            fan.mark_body(as_faced(offset, body.heading), around.rules.kinds[other.kind].radius_m,
                          rows.subspan(row * fan.size(), fan.size()));
        }
    });
}

// The nearest point of a wall within a sector lies on one of the sector's two edges, or else is a point where the wall
// is nearer than on either side.
void cast_at_tiles(const Terrain& terrain, const Body& body, const Fan& fan, Tile lowest, float reach_m,
                   std::span<float> sectors) {
    if (const MeshGround* mesh = terrain.mesh()) return cast_at_mesh(*mesh, body, fan, lowest, reach_m, sectors);
    std::ranges::fill(sectors, infinity);
    if (terrain.fits(body.place, reach_m + 0.01F)) return;
    const TileScan scan(terrain, body.place, lowest, reach_m);
    if (scan.is_buried()) return fan.mark(0, 180, 0, sectors);

    const float tile_m = terrain.tile_size_m();
    bool any = false;
    scan.for_each_nearest_point([&](Vec2 offset) {
        fan.mark(bearing_of(as_faced(offset, body.heading)), 0, length(offset) * tile_m, sectors);
        any = true;
    });
    if (!any) return;

    const size_t count = fan.size() / 2;
    const Vec2 step = fan.edge_step();
    Vec2 edge = fan.first_edge();
    for (size_t line = 0; line <= count; ++line, edge = turned(edge, step)) {
        for (const size_t side : {size_t{0}, count}) {
            const float hit_m = scan.along(as_faced({edge.x, side == 0 ? edge.y : -edge.y}, body.heading)) * tile_m;
            if (line > 0) sectors[side + line - 1] = std::min(sectors[side + line - 1], hit_m);
            if (line < count) sectors[side + line] = std::min(sectors[side + line], hit_m);
        }
    }
}

float read_ray(const Surroundings& around, Slot self, LabelId name, float degrees) {
    if (!std::isfinite(degrees)) return not_a_number;
    if (self == no_slot || !has_rays_open(around, self)) return infinity;
    const Fan fan(*around.rules.kinds[around.scene.bodies[self].kind].rays);
    const size_t sector = fan.sector_at(degrees);
    if (sector == fan.size()) return infinity;
    thread_local std::vector<float> row;
    cast_row(around, self, fan, name == none<LabelId> ? nullptr : &around.rules.labels[name].kinds, row);
    return row[sector];
}

std::vector<why::Ray> picture_rays(const Surroundings& around, Slot self) {
    if (!has_rays_open(around, self)) return {};
    const Body& body = around.scene.bodies[self];
    const Fan fan(*around.rules.kinds[body.kind].rays);
    std::vector<why::Ray> rays;
    for (const Vec2 direction : fan.directions())
        rays.push_back({exact::heading_degrees(as_faced(direction, body.heading)), fan.range_m()});

    std::vector<float> row;
    const auto keep_nearer = [&](const KindSet* kinds, const std::string& name) {
        cast_row(around, self, fan, kinds, row);
        for (size_t sector = 0; sector < rays.size(); ++sector)
            if (row[sector] < rays[sector].distance_m) rays[sector] = {rays[sector].heading_degrees, row[sector], name};
    };
    keep_nearer(nullptr, "wall");
    for (const Kind& kind : around.rules.kinds) {
        KindSet only;
        only.add(around.rules.kinds.id_of(kind));
        keep_nearer(&only, kind.name);
    }
    return rays;
}

}  // namespace hearsay
