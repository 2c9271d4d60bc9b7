#include "senses/glances.hpp"

#include "core/simd/cpu_dispatch.hpp"

namespace hearsay {
namespace {

void prefetch_looks(const Scene& scene, const Slot* slots, LaneMask lanes) {
    const Body* bodies = scene.bodies.data();
    const double* stats = scene.stat_values.data();
    const size_t stat_count = scene.stat_count;
    for (; lanes != 0; lanes &= lanes - 1) {
        const size_t slot = slots[static_cast<unsigned>(std::countr_zero(lanes))];
        __builtin_prefetch(bodies + slot);
        __builtin_prefetch(stats + slot * stat_count);
    }
    asm volatile("");  // See prefetch_bytes.
}

}  // namespace

void Glances::cast(const Surroundings& around, std::span<const Slot> lookers, std::span<const ViewCone> view_cones) {
    dispatch_avx2<&Glances::cast_all>(*this, around, lookers, view_cones);
}

void Glances::cast_all(const Surroundings& around, std::span<const Slot> lookers,
                       std::span<const ViewCone> view_cones) {
    cone_count_ = row_count_ = 0;
    for (uint32_t looker = 0; looker < lookers.size(); ++looker)
        aim(around, lookers[looker], view_cones[lookers[looker]], looker);
    const size_t stretches = list_stretches();
    find_in_cones(cones_.data(), {stretches_.data(), stretches}, found_);
    grow_to(visible_mask_, found_.count / lane_count + 2);
    for (size_t first = 0; first < found_.count; first += lane_count) {
        const LaneMask lanes = around.terrain.visible_mask(found_.lines_from(first));
        visible_mask_[first / lane_count] = lanes;
        prefetch_looks(around.scene, &found_.slots[first], lanes);
    }
    share_out(lookers.size());
}

void Glances::aim(const Surroundings& around, Slot self, const ViewCone& view_cone, uint32_t looker) {
    const Scene& scene = around.scene;
    const Body& body = scene.bodies[self];
    const Sight& sight = around.rules.kinds[body.kind].sight;
    glances_[looker].entries = 0;
    glances_[looker].view_cone = view_cone;
    max_entries_[looker] = 0;
    if (view_cone.range_m <= 0 || body.action == builtin::sleep || !sight.shares.empty() ||
        !around.is_every_kind(sight.notices))
        return;
    const ConeBand band{body.position, body.heading, view_cone};
    const Aabb2 bounds = band.bounds();
    const SpatialGrid::Rows moving = scene.moving.rows_of(bounds);
    if (moving.count > max_rows) return;
    if (scene.still.size() == 0) {
        add_cone(scene.moving, moving, band, self, looker);
    } else {
        const SpatialGrid::Rows still = scene.still.rows_of(bounds);
        if (still.count > max_rows) return;
        add_cone(scene.moving, moving, band, self, looker);
        add_cone(scene.still, still, band, self, looker);
    }
    max_entries_[looker] = crowd_for(sight.attention);
}

void Glances::add_cone(const SpatialGrid& grid, const SpatialGrid::Rows& rows, const ConeBand& band, Slot self,
                       uint32_t looker) {
    const uint32_t cone = cone_count_++;
    cones_[cone] = Cone(grid, band, self);
    searches_[cone] = {rows.starts, rows.width, looker};
    // All that it could have are written, to save a loop of unknown length.
    const uint32_t first = row_count_;
    const uint32_t stride = rows.stride;
    for (uint32_t row = 0; row < max_rows; ++row) (row_cells_.data() + first)[row] = row * stride;
    std::fill_n(row_cones_.data() + first, max_rows, cone);
    row_count_ += rows.count;
}

/// Cuts the rows of those who are in no crowd into stretches, and returns how many there are.
size_t Glances::list_stretches() {
    const size_t rows = row_count_;
    for (size_t row = 0; row < rows; ++row) {
        const Search& search = searches_[row_cones_[row]];
        const uint32_t* start = search.starts + row_cells_[row];
        const SpatialGrid::Run run{start[0], start[search.width]};
        runs_[row] = run;
        glances_[search.looker].entries += run.last - run.first;
    }
    size_t entries = 0;
    std::array<uint32_t, max_cones> wanted{};
    for (size_t cone = 0; cone < cone_count_; ++cone) {
        const size_t looker = searches_[cone].looker;
        wanted[cone] = glances_[looker].entries <= max_entries_[looker] ? ~0U : 0;
        entries += glances_[looker].entries & wanted[cone];
    }
    found_.clear_for(entries);
    grow_to(stretches_, entries / Stretch::longest + rows + Stretch::overrun);
    Stretch* next = stretches_.data();
    for (size_t row = 0; row < rows; ++row) {
        const uint32_t cone = row_cones_[row];
        next = cut_into_stretches(runs_[row].first, (runs_[row].last - runs_[row].first) & wanted[cone], cone, next);
    }
    return static_cast<size_t>(next - stretches_.data());
}

/// Gives each looker its part of what was found.
void Glances::share_out(size_t lookers) {
    std::array<uint32_t, most> ends{};
    for (size_t cone = 0; cone < cone_count_; ++cone) {
        uint32_t& end = ends[searches_[cone].looker];
        end = std::max(end, cones_[cone].found_end);
    }
    size_t first = 0;
    for (size_t looker = 0; looker < lookers; ++looker) {
        Glance& glance = glances_[looker];
        const size_t count = std::max<size_t>(ends[looker], first) - first;
        const bool is_whole = max_entries_[looker] > 0 && glance.entries <= max_entries_[looker] && count < lane_count;
        const LaneMask* words = &visible_mask_[first / lane_count];
        const size_t skipped = first % lane_count;
        glance.xs = is_whole ? &found_.xs[first] : nullptr;
        glance.ys = &found_.ys[first];
        glance.slots = &found_.slots[first];
        glance.visible_mask = (words[0] >> skipped | words[1] << 1U << (lane_count - 1 - skipped)) &
                              (lane_bit(static_cast<int>(count % lane_count)) - 1);
        first += count;
    }
}

}  // namespace hearsay
