#pragma once

#include <cstdint>
#include <vector>

#include "core/math/vec2.hpp"
#include "core/simd/lane_mask.hpp"
#include "core/simd/prefetch.hpp"
#include "space/bit_plane.hpp"

namespace hearsay {

/// Up to 64 lines, as columns that must be readable up to the next multiple of 8.
struct RayBatch {
    const float* eye_xs;
    const float* eye_ys;
    const float* xs;
    const float* ys;
    int count;
    const float* eye_zs = nullptr;  ///< The heights of the feet, which only a mesh needs.
    const float* zs = nullptr;

    Vec2 eye(int line) const { return {eye_xs[line], eye_ys[line]}; }
    Vec2 end(int line) const { return {xs[line], ys[line]}; }
};

/// Line of sight on a tile map: a bitmap of the tiles that block sight.
///
/// A line's ends are first snapped to the nearest 256th of a tile strictly inside their own tile. The rest is integer
/// arithmetic, so the result is exact and the same from either end.
class OcclusionGrid {
public:
    static constexpr int steps_per_tile = 256;
    static constexpr int strip_tiles = 32;

    /// A second copy of the walls in strips 32 tiles wide, one starting at every eighth column, so that a short line
    /// lies in one strip and one load fetches eight of its rows. The transpose follows, for steep lines.
    struct Strips {
        std::vector<uint32_t> words;  ///< Empty when there is no wall.
        int transpose_start = 0;
        int width = 0, height = 0;
        float tiles_per_m = 1;

        /// The first row of the strip that starts there.
        const uint32_t* from_column(int column, bool transposed) const {
            const int mask = -static_cast<int>(transposed);
            return words.data() + ((transpose_start & mask) + column / 8 * (height + ((width - height) & mask)));
        }
    };

    OcclusionGrid(BitPlane walls, float tiles_per_m);

    bool line_of_sight(Vec2 from, Vec2 to) const;
    LaneMask visible_mask(const RayBatch& lines) const;

    /// Prefetches the strips for an eye a little to the right of this one.
    void prefetch_beyond(Vec2 eye) const {
        if (strips_.words.empty()) return;
        const Float4 last = to_floats(Int4{strips_.width, strips_.height, strips_.width, strips_.height} - 1);
        const Int4 at =
            truncate(min(max(float4_of(eye, eye) * strips_.tiles_per_m + Float4{20, -12, 36, 0}, Float4{}), last));
        prefetch_past(strips_.from_column(at[0], false) + at[1], 0, 24 * sizeof(uint32_t));
        for (const int y : {at[1], at[3]}) prefetch_bytes(strips_.from_column(y, true) + at[2], 1);
    }

    /// Prefetches the strips for short lines that start near the position.
    void prefetch_around(Vec2 position) const {
        if (strips_.words.empty()) return;
        const Float4 last = to_floats(Int4{strips_.width, strips_.height, strips_.width, strips_.height} - 1);
        const Int4 at = truncate(
            min(max(float4_of(position, position) * strips_.tiles_per_m - Float4{8, 8, 0, 0}, Float4{}), last));
        for (const int side : {0, 2}) {
            prefetch_past(strips_.from_column(at[side], false) + at[1], 0, 32 * sizeof(uint32_t));
            prefetch_past(strips_.from_column(at[side + 1], true) + at[0], 0, 32 * sizeof(uint32_t));
        }
    }

    const BitPlane& plane() const { return planes_.rows; }
    /// Null when there is no wall.
    const Strips* strips() const { return strips_.words.empty() ? nullptr : &strips_; }
    void set_wall(TileCoord tile, bool is_wall);

private:
    void cut_strips();
    bool is_inside(Vec2 position) const {
        const Vec2 at = position * strips_.tiles_per_m;
        return at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(strips_.width) &&
               at.y < static_cast<float>(strips_.height);
    }

    BitPlanes planes_;
    Strips strips_;
};

}  // namespace hearsay
