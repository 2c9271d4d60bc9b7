#include "perception/sight_batch.hpp"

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

void SightBatch::run(const PerceptionContext& context, std::span<const Slot> observers,
                     std::span<const ViewCone> view_cones) {
    dispatch_avx2<&SightBatch::run_all>(*this, context, observers, view_cones);
}

void SightBatch::run_all(const PerceptionContext& context, std::span<const Slot> observers,
                         std::span<const ViewCone> view_cones) {
    cone_count_ = row_count_ = 0;
    for (uint32_t observer = 0; observer < observers.size(); ++observer)
        aim(context, observers[observer], view_cones[observers[observer]], observer);
    const size_t grid_spans = list_spans();
    find_in_cones(cones_.data(), {grid_spans_.data(), grid_spans}, hits_);
    grow_to(visible_mask_, hits_.count / lane_count + 2);
    for (size_t first = 0; first < hits_.count; first += lane_count) {
        const LaneMask lanes = context.terrain.visible_mask(hits_.lines_from(first));
        visible_mask_[first / lane_count] = lanes;
        prefetch_looks(context.scene, &hits_.slots[first], lanes);
    }
    split_by_observer(observers.size());
}

void SightBatch::aim(const PerceptionContext& context, Slot self, const ViewCone& view_cone, uint32_t observer) {
    const Scene& scene = context.scene;
    const Body& body = scene.bodies[self];
    const Sight& sight = context.rules.kinds[body.kind].sight;
    candidates_[observer].entries = 0;
    candidates_[observer].view_cone = view_cone;
    max_entries_[observer] = 0;
    if (view_cone.range_m <= 0 || context.rules.traits_of(body.action).blinds || !sight.shares.empty() ||
        !context.is_every_kind(sight.notices))
        return;
    const ConeBand band{body.position, body.heading, view_cone};
    const Aabb2 bounds = band.bounds();
#pragma GCC unroll 4
    for (const SpatialGrid* grid : grids_of(scene))
        if (grid->size() != 0) add_cone(*grid, bounds, band, self, observer);
    max_entries_[observer] = crowd_threshold(sight.attention);
}

void SightBatch::add_cone(const SpatialGrid& grid, const Aabb2& bounds, const ConeBand& band, Slot self,
                          uint32_t observer) {
    const uint32_t cone = cone_count_++;
    cones_[cone] = Cone(grid, band, self);
    searches_[cone] = {grid.starts(), observer};
    grid.for_each_rows(bounds, [&](const SpatialGrid::Rows& rows) {
        const size_t before = std::exchange(row_count_, row_count_ + rows.count);
        if (runs_.size() < row_count_ + rows_at_once) [[unlikely]] {
            grow_to(runs_, row_count_ + rows_at_once);
            for (std::vector<uint32_t>* column : {&rows_.firsts, &rows_.ends, &rows_.cones})
                column->resize(runs_.size());
        }
        // Writes whole vectors of rows, to avoid a loop of unpredictable length.
        using Vector = uint32_t __attribute__((vector_size(rows_at_once * sizeof(uint32_t))));
        const auto store = [](uint32_t& to, const Vector& values) { std::memcpy(&to, &values, sizeof values); };
        Vector firsts =
            Vector{0, 1, 2, 3, 4, 5, 6, 7} * rows.stride + static_cast<uint32_t>(rows.starts - grid.starts());
        size_t row = before;
        do {
            store(rows_.firsts[row], firsts);
            store(rows_.ends[row], firsts + rows.width);
            store(rows_.cones[row], Vector{} + cone);
            firsts += rows_at_once * rows.stride;
            row += rows_at_once;
        } while (row < before + rows.count);
    });
}

/// Splits the rows of the observers that are not in a crowd into spans, and returns how many there are.
size_t SightBatch::list_spans() {
    const size_t rows = row_count_;
    for (size_t row = 0; row < rows; ++row) {
        const Search& search = searches_[rows_.cones[row]];
        const SpatialGrid::Run run{search.starts[rows_.firsts[row]], search.starts[rows_.ends[row]]};
        runs_[row] = run;
        candidates_[search.observer].entries += run.last - run.first;
    }
    size_t entries = 0;
    std::array<uint32_t, max_cones> wanted{};
    for (size_t cone = 0; cone < cone_count_; ++cone) {
        const size_t observer = searches_[cone].observer;
        wanted[cone] = candidates_[observer].entries <= max_entries_[observer] ? ~0U : 0;
        entries += candidates_[observer].entries & wanted[cone];
    }
    hits_.clear_for(entries);
    grow_to(grid_spans_, entries / GridSpan::longest + rows + GridSpan::overrun);
    GridSpan* next = grid_spans_.data();
    for (size_t row = 0; row < rows; ++row) {
        const uint32_t cone = rows_.cones[row];
        next = cut_into_spans(runs_[row].first, (runs_[row].last - runs_[row].first) & wanted[cone], cone, next);
    }
    return static_cast<size_t>(next - grid_spans_.data());
}

/// Gives each observer its part of the hits.
void SightBatch::split_by_observer(size_t observers) {
    std::array<uint32_t, capacity> ends{};
    for (size_t cone = 0; cone < cone_count_; ++cone) {
        uint32_t& end = ends[searches_[cone].observer];
        end = std::max(end, cones_[cone].found_end);
    }
    size_t first = 0;
    for (size_t observer = 0; observer < observers; ++observer) {
        SightCandidates& candidates = candidates_[observer];
        const size_t count = std::max<size_t>(ends[observer], first) - first;
        const bool is_whole =
            max_entries_[observer] > 0 && candidates.entries <= max_entries_[observer] && count < lane_count;
        const LaneMask* words = &visible_mask_[first / lane_count];
        const size_t skipped = first % lane_count;
        candidates.xs = is_whole ? &hits_.xs[first] : nullptr;
        candidates.ys = &hits_.ys[first];
        candidates.slots = &hits_.slots[first];
        candidates.visible_mask = (words[0] >> skipped | words[1] << 1U << (lane_count - 1 - skipped)) &
                                  (lane_bit(static_cast<int>(count % lane_count)) - 1);
        first += count;
    }
}

}  // namespace hearsay
