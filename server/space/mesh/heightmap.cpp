#include "space/mesh/heightmap.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cmath>

#include "space/map_format.hpp"

namespace hearsay {
namespace {

double triangles_between(size_t columns, size_t rows) {
    return 2 * (static_cast<double>(columns) - 1) * (static_cast<double>(rows) - 1);
}

HeightSamples blank_samples(size_t columns, size_t rows, const std::string& path, const Limits& limits) {
    if (columns < 2 || rows < 2) throw InputError({path}, "a heightmap needs at least 2 by 2 samples");
    LevelGeometry().check_room_for(triangles_between(columns, rows), limits, {path});
    return {columns, rows, std::vector<uint16_t>(columns * rows)};
}

uint16_t sample_of(unsigned char high, unsigned char low) { return static_cast<uint16_t>(high << 8U | low); }

/// Uses libpng's full interface, since the simplified one applies a file's gamma to its samples.
class PngDecoder {
public:
    PngDecoder(std::string_view bytes, const std::string& path) : rest_(bytes), path_(path) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    HeightSamples decode(const Limits& limits) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, take_bytes);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        HeightSamples map =
            blank_samples(png_get_image_width(png_, info_), png_get_image_height(png_, info_), path_, limits);
        png_set_expand_16(png_);
        png_set_strip_alpha(png_);
        png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);

        const size_t row_bytes = png_get_rowbytes(png_, info_);
        std::vector<png_byte> pixels(row_bytes * map.rows);
        std::vector<png_bytep> rows(map.rows);
        for (size_t row = 0; row < map.rows; ++row) rows[row] = &pixels[row * row_bytes];
        png_read_image(png_, rows.data());
        png_read_end(png_, nullptr);

        const size_t pixel_bytes = row_bytes / map.columns;
        for (size_t at = 0; at < map.samples.size(); ++at) {
            const png_byte* const pixel = &pixels[at * pixel_bytes];
            if (!std::equal(pixel + 2, pixel + pixel_bytes, pixel))
                throw InputError({path_}, "this picture is in colour; save a heightmap in 16-bit greyscale");
            map.samples[at] = sample_of(pixel[0], pixel[1]);
        }
        return map;
    }

private:
    static void take_bytes(png_structp png, png_bytep into, size_t size) {
        auto& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
        if (size > self.rest_.size()) throw InputError({self.path_}, "the PNG file is cut short");
        std::copy_n(self.rest_.begin(), size, into);
        self.rest_.remove_prefix(size);
    }
    static void refuse(png_structp png, const char* message) {
        throw InputError({static_cast<PngDecoder*>(png_get_error_ptr(png))->path_},
                         std::string("the PNG file is damaged: ") + message);
    }
    static void ignore_warning(png_structp /*png*/, const char* /*message*/) {}

    std::string_view rest_;
    const std::string& path_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, refuse, ignore_warning);
    png_infop info_ = png_create_info_struct(png_);
};

/// RAW has no header. Unity's is always square. Unreal's need not be, and its samples are evenly spaced in x and y.
std::optional<size_t> raw_columns(size_t count, const std::optional<MapPart::Heightmap>& shape) {
    const auto side = static_cast<size_t>(std::llround(std::sqrt(static_cast<double>(count))));
    const std::optional<size_t> as_square = side * side == count ? std::optional(side) : std::nullopt;
    if (!shape) return as_square;
    // Solves columns * rows = count, where (columns - 1) = ratio * (rows - 1).
    const double ratio = static_cast<double>(shape->size_m.x) / shape->size_m.y;
    const double root = std::sqrt((ratio - 1) * (ratio - 1) + 4 * ratio * static_cast<double>(count));
    const auto rows = static_cast<size_t>(std::llround((ratio - 1 + root) / (2 * ratio)));
    if (rows == 0 || count % rows != 0) return as_square;
    const size_t columns = count / rows;
    const double misfit = std::abs(static_cast<double>(columns) - 1 - ratio * static_cast<double>(rows - 1));
    // 1024 by 256 samples are as many as 512 by 512, so a grid that fits exactly comes before the square.
    return misfit < (as_square ? 0.01 : 0.5) ? std::optional(columns) : as_square;
}

HeightSamples decode_raw(std::string_view bytes, const MapPart& part, const Limits& limits) {
    const size_t count = bytes.size() / 2;
    const std::optional<size_t> columns = bytes.size() % 2 == 0 ? raw_columns(count, part.heightmap) : std::nullopt;
    if (!columns || count == 0) {
        throw InputError({part.file},
                         fmt::format("its {} bytes are not a square of 16-bit samples, nor a grid in the "
                                     "proportions of the part's 'size'; it is cut short, or not 16-bit RAW",
                                     bytes.size()));
    }
    HeightSamples map = blank_samples(*columns, count / *columns, part.file, limits);
    for (size_t at = 0; at < count; ++at) map.samples[at] = sample_of(bytes[2 * at + 1], bytes[2 * at]);
    return map;
}

}  // namespace

HeightSamples read_height_samples(const MapPart& part, Files& files) {
    const MapFormat format = map_format_of(part.file, files, part.where);
    if (format != MapFormat::heightmap && format != MapFormat::unknown) refuse_misplaced(part.file, format, part.where);
    const std::string& bytes = files.bytes(part.file);
    if (bytes.starts_with("\x89PNG") || has_extension(part.file, ".png"))
        return PngDecoder(bytes, part.file).decode(files.limits());
    return decode_raw(bytes, part, files.limits());
}

void read_heightmap(const MapPart& part, Files& files, const Transform& to_world, LevelGeometry& geometry) {
    const HeightSamples map = read_height_samples(part, files);
    geometry.check_room_for(triangles_between(map.columns, map.rows), files.limits(), part.where);
    const auto share = [](size_t some, size_t all) { return static_cast<double>(some) / static_cast<double>(all); };
    const auto vertex = [&](size_t column, size_t row) {
        const std::optional<Vec3> point =
            level_point(to_world({share(column, map.columns - 1), share(row, map.rows - 1),
                                  share(map.samples[row * map.columns + column], UINT16_MAX)}));
        if (!point)
            throw InputError(part.where, fmt::format("this heightmap reaches more than {} m from the origin; centre it "
                                                     "with 'at', or make it smaller",
                                                     max_distance_from_origin_m));
        return *point;
    };
    const bool mirrors = part.mirror != MeshSettings::Mirror::none;  // With no height, the matrix cannot tell.
    geometry.label_next_triangles({});
    for (size_t row = 0; row + 1 < map.rows; ++row) {
        for (size_t column = 0; column + 1 < map.columns; ++column) {
            std::array quad{vertex(column, row), vertex(column + 1, row), vertex(column + 1, row + 1),
                            vertex(column, row + 1)};
            if (mirrors) std::swap(quad[1], quad[3]);
            geometry.triangles.push_back({quad[0], quad[1], quad[2]});
            geometry.triangles.push_back({quad[0], quad[2], quad[3]});
        }
    }
}

}  // namespace hearsay
