// SpatialGrid's layout in vector form. It is compiled once for each instruction set, so its include guard toggles.
#if defined(HEARSAY_SPACE_SPATIAL_GRID_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARSAY_SPACE_SPATIAL_GRID_INL
#undef HEARSAY_SPACE_SPATIAL_GRID_INL
#else
#define HEARSAY_SPACE_SPATIAL_GRID_INL
#endif

#include "core/simd/highway_inl.hpp"
#include "space/spatial_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

/// Finds the rows and columns of several points in one strip, exactly as SpatialGrid does for one.
class StripLayout {
public:
    static constexpr Eight<float> d{};
    static constexpr Eight<int32_t> di{};
    static constexpr uint32_t width = width_of<Eight<float>>;
    using Floats = hn::Vec<Eight<float>>;
    using Ints = hn::Vec<Eight<int32_t>>;

    StripLayout(const SpatialGrid& grid, size_t strip)
        : strip_(grid.strips()[strip]),
          ranks_(reinterpret_cast<const int32_t*>(grid.ranks() + strip_.first_bin)),
          top_(static_cast<uint32_t>(strip << SpatialGrid::unit_bits)),
          corner_(grid.bounds().low),
          per_m_(grid.units_per_m()),
          last_(grid.last_unit()) {}

    HWY_INLINE static Ints all(uint32_t value) { return hn::Set(di, static_cast<int32_t>(value)); }

    /// In units from the top of the strip.
    HWY_INLINE Ints depth_at(Floats y) const { return units_at(y, corner_.y, per_m_.y, last_.y) - all(top_); }
    HWY_INLINE Ints row_at(Ints depth) const { return shifted(depth, strip_.row_shift); }
    HWY_INLINE Ints first_cell_of(Ints row) const { return row * all(strip_.columns) + all(strip_.first_cell); }

    HWY_INLINE Ints bin_at(Floats x) const { return hn::ShiftRight<SpatialGrid::unit_bits>(along_at(x)); }
    HWY_INLINE Ints column_at(Floats x) const {
        const auto rank = hn::GatherIndex(di, ranks_, bin_at(x));
        const auto in_bin = hn::GatherIndex(di, ranks_ + 1, bin_at(x)) - rank;
        const auto within = hn::And(along_at(x), all(SpatialGrid::unit_mask)) * in_bin;
        return shifted(hn::ShiftLeft<SpatialGrid::unit_bits>(rank) + within, strip_.column_shift);
    }

private:
    HWY_INLINE static Ints shifted(Ints values, uint32_t bits) {
        return hn::BitCast(di, hn::ShiftRightSame(hn::BitCast(Eight<uint32_t>(), values), static_cast<int>(bits)));
    }
    HWY_INLINE static Ints units_at(Floats along, float corner, float per_m, float last) {
        const auto at = (along - hn::Set(d, corner)) * hn::Set(d, per_m);
        return truncated(di, hn::Min(hn::Max(at, hn::Zero(d)), hn::Set(d, last)));
    }
    HWY_INLINE Ints along_at(Floats x) const {
        return shifted(units_at(x, corner_.x, per_m_.x, last_.x), strip_.bin_shift);
    }

    SpatialGrid::Strip strip_;
    const int32_t* ranks_;
    uint32_t top_;
    Vec2 corner_, per_m_, last_;
};

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
