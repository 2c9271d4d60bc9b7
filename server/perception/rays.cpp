#include "perception/rays.hpp"

#include <algorithm>

#include "core/simd/cpu_dispatch.hpp"
#include "perception/mesh_rays.hpp"
#include "perception/tile_scan.hpp"

namespace hearsay {
namespace {

/// A fan's sectors come in pairs.
void fill_with_infinity(std::span<float> sectors) {
#pragma GCC unroll 4
    for (size_t at = 0; at < sectors.size(); at += 2) sectors[at] = sectors[at + 1] = infinity;
}

/// Fills `scratch.hits` with the entities within reach, occluded or not, whose kind is one of the `names`.
void find_entities(const PerceptionContext& context, Slot self, float reach_m, std::span<const KindSet* const> names,
                   RayScratch& scratch) {
    const Scene& scene = context.scene;
    const Body& body = scene.bodies[self];
    ConeHits& hits = scratch.hits;
    const ConeBand band{body.position.flat(), body.heading, {.range_m = reach_m}};
    scratch.search.run_one(scene, band, self, {}, hits);
    for (size_t at = 0; at < hits.count; ++at) prefetch_bytes(&scene.bodies[hits.slots[at]], 1);
    hits.keep_if([&](Slot slot) {
        const Body& other = scene.bodies[slot];
        bool is_named = false;
        for (const KindSet* kinds : names) is_named |= kinds != nullptr && kinds->has(scene.apparent_kinds[slot]);
        return both(is_named, slot != body.holds && other.id != invalid_entity);
    });
    if (context.rules.uses.hiding) hits.keep_if([&](Slot slot) { return !context.is_hidden_from(self, slot); });
}

/// Casts rays along the edges between sectors, two of each fan at a time.
[[gnu::always_inline]] inline void mark_edges(const TileScan& scan, const RayFan& fan, Vec2 heading, float tile_m,
                                              std::span<float> sectors) {
    const size_t count = fan.size() / 2;
    Vec2 edge = fan.first_edge();
    for (size_t first = 0; first <= count; first += 2) {
        const Vec2 next = rotated(edge, fan.edge_step());
        const Float4 ahead{edge.x, edge.x, next.x, next.x};
        const Float4 aside{edge.y, -edge.y, next.y, -next.y};
        const Float4 hits_m =
            scan.along(ahead * heading.x + aside * heading.y, ahead * heading.y - aside * heading.x) * tile_m;
        for (size_t at = 0; at < 4 && first + at / 2 <= count; ++at) {
            const size_t line = first + at / 2;
            const std::span<float> side = sectors.subspan(at % 2 * count, count);
            if (line > 0) side[line - 1] = std::min(side[line - 1], float{hits_m[at]});
            if (line < count) side[line] = std::min(side[line], float{hits_m[at]});
        }
        edge = rotated(next, fan.edge_step());
    }
}

bool has_rays_open(const PerceptionContext& context, Slot self) {
    const Body& body = context.scene.bodies[self];
    return context.rules.kinds[body.kind].rays && !context.rules.traits_of(body.action).blinds;
}

/// Fills `scratch.row` for `kinds`, or for walls when that is null.
void cast_row(const PerceptionContext& context, Slot self, const RayFan& fan, const KindSet* kinds,
              RayScratch& scratch) {
    std::vector<float>& row = scratch.row;
    row.resize(fan.size());
    if (kinds != nullptr) return cast_at_entities(context, self, fan, {&kinds, 1}, row, scratch);
    cast_at_tiles(context.terrain, context.scene.bodies[self], fan, Tile::wall, fan.range_m(), row);
}

}  // namespace

void cast_at_entities(const PerceptionContext& context, Slot self, const RayFan& fan,
                      std::span<const KindSet* const> names, std::span<float> rows, RayScratch& scratch) {
    fill_with_infinity(rows);
    float widest_m = 0;
    for (const KindSet* kinds : names)
        if (kinds != nullptr)
            for (const KindId kind : kinds->members())
                widest_m = std::max(widest_m, context.rules.kinds[kind].radius_m);

    const Body& body = context.scene.bodies[self];
    find_entities(context, self, fan.range_m() + widest_m, names, scratch);
    ConeHits& found = scratch.hits;
    if (context.scene.metric.has_heights) found.find_heights(context.scene, 0, found.count, body.position.z);
    std::vector<LocalBody>& things = scratch.bodies;
    grow_to(things, found.count * names.size() + 1);
    LocalBody* next = things.data();
    for (size_t first = 0; first < found.count; first += lane_count) {
        const RayBatch lines = found.lines_from(first);
        for_each_lane(context.terrain.visible_mask(lines), [&](int line) {
            const KindId kind = context.scene.apparent_kinds[found.slots[first + line]];
            Vec2 offset = lines.end(line) - body.position.flat();
            if (const DistanceMetric metric = context.terrain.metric(); metric.has_heights)
                offset = direction_or(offset, body.heading) *
                         metric(Position::at(lines.end(line), lines.zs[line]), body.position);
            const float radius_m = context.rules.kinds[kind].radius_m;
            for (uint32_t row = 0; row < names.size(); ++row) {
                *next = {to_local(offset, body.heading), radius_m, row};
                next += names[row] != nullptr && names[row]->has(kind) ? 1 : 0;
            }
        });
    }
    fan.mark_bodies({things.data(), next}, rows);
}

// The nearest point of a wall within a sector lies on one of the sector's two edges, or else is a local minimum of the
// distance to the wall.
void cast_at_tiles(const Terrain& terrain, const Body& body, const RayFan& fan, Tile lowest, float reach_m,
                   std::span<float> sectors) {
    if (terrain.mesh() != nullptr) return cast_at_mesh(terrain, body, fan, lowest, reach_m, sectors);
    fill_with_infinity(sectors);
    if (terrain.fits(body.position, reach_m + 0.01F)) return;
    const TileScan scan(terrain, body.position.flat(), lowest, reach_m);
    if (scan.is_inside_wall()) return fan.mark(0, 180, 0, sectors);

    const float tile_m = terrain.tile_size_m();
    bool any = false;
    scan.for_each_nearest_point([&](Vec2 offset) {
        fan.mark(bearing_of(to_local(offset, body.heading)), 0, length(offset) * tile_m, sectors);
        any = true;
    });
    if (!any) return;

    dispatch_avx2<mark_edges>(scan, fan, body.heading, tile_m, sectors);
}

float read_ray(const PerceptionContext& context, Slot self, LabelId name, float degrees, RayScratch& scratch) {
    if (!std::isfinite(degrees)) return not_a_number;
    if (self == no_slot || !has_rays_open(context, self)) return infinity;
    const RayFan fan(*context.rules.kinds[context.scene.bodies[self].kind].rays);
    const size_t sector = fan.sector_at(degrees);
    if (sector == fan.size()) return infinity;
    cast_row(context, self, fan, name == none<LabelId> ? nullptr : &context.rules.labels[name].kinds, scratch);
    return scratch.row[sector];
}

std::vector<why::Ray> debug_rays(const PerceptionContext& context, Slot self) {
    if (!has_rays_open(context, self)) return {};
    const Body& body = context.scene.bodies[self];
    const RayFan fan(*context.rules.kinds[body.kind].rays);
    std::vector<why::Ray> rays;
    for (const Vec2 direction : fan.directions())
        rays.push_back({exact::heading_degrees(to_local(direction, body.heading)), fan.range_m()});

    RayScratch scratch;
    const std::vector<float>& row = scratch.row;
    const auto keep_nearer = [&](const KindSet* kinds, const std::string& name) {
        cast_row(context, self, fan, kinds, scratch);
        for (size_t sector = 0; sector < rays.size(); ++sector)
            if (row[sector] < rays[sector].distance_m) rays[sector] = {rays[sector].heading_degrees, row[sector], name};
    };
    keep_nearer(nullptr, "wall");
    for (const Kind& kind : context.rules.kinds) {
        KindSet only;
        only.add(context.rules.kinds.id_of(kind));
        keep_nearer(&only, kind.name);
    }
    return rays;
}

}  // namespace hearsay
