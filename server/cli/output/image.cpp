#include "cli/output/image.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/text/diagnostic.hpp"

namespace hearsay::cli {

Image::Image(int width, int height, Colour background)
    : width_(width), height_(height), pixels_(static_cast<size_t>(width) * height, background) {}

void Image::fill(int left, int top, int width, int height, Colour colour) {
    for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y)
        for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x)
            pixels_[static_cast<size_t>(y) * width_ + x] = colour;
}

void Image::line(Vec2 from, Vec2 to, Colour colour) {
    const Aabb2 frame{{0, 0}, {static_cast<float>(width_), static_cast<float>(height_)}};
    // Cap the steps to bound the time. A line that runs far outside comes out dotted.
    const auto steps = static_cast<int>(std::min(4 * length(frame.high), distance(from, to))) + 1;
    for (int step = 0; step <= steps; ++step) {
        const Vec2 at = from + (to - from) * (static_cast<float>(step) / static_cast<float>(steps));
        if (frame.contains(at)) fill(static_cast<int>(at.x), static_cast<int>(at.y), 1, 1, colour);
    }
}

void Image::write_png(const std::string& path) const {
    static_assert(sizeof(Colour) == 3);
    constexpr size_t max_pixels = size_t{1} << 28U;  // The encoder counts bytes in an int.
    if (pixels_.size() > max_pixels) throw InputError({path}, "the picture is too large to write");
    std::ofstream file(path, std::ios::binary);
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::ofstream*>(to)->write(static_cast<const char*>(bytes), size);
    };
    if (!file || stbi_write_png_to_func(append, &file, width_, height_, 3, pixels_.data(), 0) == 0 || !file.flush())
        throw InputError({path}, "cannot write this file: " + std::generic_category().message(errno));
}

}  // namespace hearsay::cli
