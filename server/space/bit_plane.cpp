#include "space/bit_plane.hpp"

#include <algorithm>

namespace hearsay {

BitPlane::BitPlane(int width, int height)
    : width_(width), height_(height), stride_((width + 63) / 64 + 2), words_(stride_ * (height + 2), ~uint64_t{0}) {
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; x += 64) words_[word_of(x, y)] = ~first_lanes(width - x);
}

BitPlane BitPlane::transposed() const {
    BitPlane result(height_, width_);
    for (int x = 0; x < width_; x += 64)
        for (int y = 0; y < height_; ++y)
            for_each_lane(word(x, y) & first_lanes(width_ - x), [&](int bit) { result.set(y, x + bit); });
    return result;
}

BitPlane BitPlane::spread(int side) const {
    BitPlane result = *this;
    const auto word_from = [&](int x, int y) {
        if (x >= width_ || y >= height_) return ~uint64_t{0};
        const int shift = x & 63;
        return result.word(x, y) >> shift | (shift == 0 ? 0 : result.word(x + 64, y) << (64 - shift));
    };
    // Each pass at most doubles the side. It works in place, since it reads only to the right and below.
    for (int done = 1; done < side; done *= 2) {
        const int by = std::min(done, side - done);
        for (int y = 0; y < height_; ++y)
            for (int x = 0; x < width_; x += 64)
                result.words_[word_of(x, y)] |= word_from(x + by, y) | word_from(x, y + by) | word_from(x + by, y + by);
    }
    return result;
}

}  // namespace hearsay
