#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/math/vec2.hpp"

namespace hearsay::cli {

struct Colour {
    uint8_t red, green, blue;
};

/// Pixels to draw on and save. What is drawn outside is left out.
class Image {
public:
    Image(int width, int height, Colour background);

    void fill(int left, int top, int width, int height, Colour colour);
    void line(Vec2 from, Vec2 to, Colour colour);

    /// Throws InputError.
    void write_png(const std::string& path) const;

private:
    int width_, height_;
    std::vector<Colour> pixels_;
};

}  // namespace hearsay::cli
