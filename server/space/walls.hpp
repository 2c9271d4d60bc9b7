#pragma once

#include <cstdint>
#include <vector>

#include "core/bits.hpp"
#include "core/four.hpp"
#include "core/prefetch.hpp"
#include "core/vec2.hpp"
#include "space/bit_plane.hpp"

namespace hearsay {

/// The tiles that stop sight.
///
/// A line's ends are first moved to the nearest 256th of a tile that lies strictly inside their own tile. From there
/// whole numbers decide, so the answer is exact and the same from either end.
class Walls {
public:
    static constexpr int steps_per_tile = 256;

    /// The walls again in strips 32 tiles wide, one starting at every eighth column, so that a short line lies in one
    /// strip and one load fetches eight of its rows. The transpose follows, for steep lines.
    struct Strips {
        std::vector<uint32_t> words;  ///< Empty when there is no wall.
        int transpose_start = 0;
        int width = 0, height = 0;
        float tiles_per_m = 1;
    };

    Walls(BitPlane walls, float tiles_per_m);

    bool line_of_sight(Vec2 from, Vec2 to) const;
    Lanes unhidden(Vec2 eye, const float* xs, const float* ys, int count) const;

    /// Asks for what an eye a little to the right of this one will need.
    void prefetch_beyond(Vec2 eye) const {
        if (strips_.words.empty()) return;
        const Four ahead = four_of(eye, eye) * strips_.tiles_per_m + Four{16, -8, 32, 0};
        const auto last = as_floats(FourInts{strips_.width, strips_.height, strips_.width, strips_.height} - 1);
        const FourInts at = whole(lesser(greater(ahead, Four{}), last));
        prefetch_bytes(&strips_.words[static_cast<size_t>((at[0] >> 3) * strips_.height + at[1])], 128);
        for (const int y : {at[1], at[3]})
            prefetch_bytes(&strips_.words[static_cast<size_t>(strips_.transpose_start + (y >> 3) * strips_.width + at[2])], 1);
    }

    void set_wall(TileAt tile, bool is_wall);

private:
    void cut_strips();
    bool is_inside(Vec2 place) const {
        const Vec2 at = place * strips_.tiles_per_m;
        return at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(strips_.width) &&
               at.y < static_cast<float>(strips_.height);
    }

    BitPlanes planes_;
    Strips strips_;
};

}  // namespace hearsay
