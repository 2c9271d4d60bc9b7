#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/math/vec2.hpp"

namespace hearsay::cli {

struct Colour {
    uint8_t red, green, blue;
};

/// An RGB image to draw on and save as PNG. Drawing is clipped to its bounds.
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
