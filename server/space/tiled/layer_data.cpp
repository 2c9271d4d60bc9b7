#include "space/tiled/layer_data.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "space/map_text.hpp"

namespace hearsay::tiled {
namespace {

/// The decompressed size, which exceeds the buffer's size when the data did not fit. Empty for corrupt data.
using Unpacked = std::optional<size_t>;

Unpacked unpack_zlib(std::string_view packed, std::span<std::byte> into) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(into.data());
    stream.avail_out = static_cast<uInt>(into.size());
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END) return into.size() - stream.avail_out;
    if (status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0) return into.size() + 1;
    return std::nullopt;
}

Unpacked unpack_zstd(std::string_view packed, std::span<std::byte> into) {
    const size_t size = ZSTD_decompress(into.data(), into.size(), packed.data(), packed.size());
    if (ZSTD_isError(size) == 0) return size;
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return into.size() + 1;
    return std::nullopt;
}

class LayerData {
public:
    LayerData(const Element& layer, const Element& chunk, size_t count) : layer_(layer), chunk_(chunk), count_(count) {}

    std::vector<uint32_t> read() const {
        const std::string encoding = lower_case(layer_.get("encoding"));
        if (encoding == "base64") return unpack(from_base64());
        if (encoding.empty() || encoding == "csv") return from_csv();
        layer_.refuse("the encoding " + in_quotes(encoding) + " is not supported; save the layer as CSV or Base64");
    }

private:
    [[noreturn]] void refuse(const std::string& problem, size_t offset = 0) const {
        Location where = chunk_.where();
        const std::string_view before = std::string_view(chunk_.text).substr(0, offset);
        if (offset > 0 && chunk_.text_line > 0)
            where.line = chunk_.text_line + static_cast<int>(std::ranges::count(before, '\n'));
        throw InputError(where, "the layer " + in_quotes(layer_.get("name")) + " " + problem);
    }

    void check_count(size_t found) const {
        if (found == count_) return;
        refuse("has " + (found > count_ ? "more" : std::to_string(found)) + " tiles here, but its size calls for " +
               std::to_string(count_));
    }

    std::vector<uint32_t> from_csv() const {
        std::vector<uint32_t> ids;
        for (std::string_view rest = trimmed(chunk_.text); !rest.empty() && ids.size() <= count_;) {
            const size_t comma = std::min(rest.find(','), rest.size());
            const std::string_view written = trimmed(rest.substr(0, comma));
            const std::optional<uint32_t> id =
                number_in<uint32_t>(written.ends_with(".0") ? written.substr(0, written.size() - 2) : written);
            if (!id)
                refuse("has " + in_quotes(written) + " where a tile id should be", written.data() - chunk_.text.data());
            ids.push_back(*id);
            rest.remove_prefix(std::min(comma + 1, rest.size()));
        }
        check_count(ids.size());
        return ids;
    }

    std::string from_base64() const {
        static constexpr auto values = [] {
            constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
            std::array<int8_t, 256> table{};
            table.fill(-1);
            for (size_t i = 0; i < digits.size(); ++i) table[digits[i]] = static_cast<int8_t>(i);
            return table;
        }();
        std::string bytes;
        uint32_t bits = 0;
        int held = 0;
        for (size_t i = 0; i < chunk_.text.size(); ++i) {
            const char digit = chunk_.text[i];
            const int8_t value = values[static_cast<unsigned char>(digit)];
            if (value < 0) {
                if (std::string_view(" \t\r\n=").find(digit) == std::string_view::npos)
                    refuse("is not valid Base64", i);
                continue;
            }
            bits = bits << 6U | static_cast<uint32_t>(value);
            held += 6;
            if (held < 8) continue;
            held -= 8;
            bytes.push_back(static_cast<char>(bits >> held));
        }
        return bytes;
    }

    std::vector<uint32_t> unpack(std::string_view bytes) const {
        const std::string compression = lower_case(layer_.get("compression"));
        std::vector<uint32_t> ids(count_);
        const std::span<std::byte> into = std::as_writable_bytes(std::span(ids));
        Unpacked size = bytes.size();
        if (compression.empty())
            std::memcpy(into.data(), bytes.data(), std::min(bytes.size(), into.size()));
        else if (compression == "zlib" || compression == "gzip")
            size = unpack_zlib(bytes, into);
        else if (compression == "zstd")
            size = unpack_zstd(bytes, into);
        else
            layer_.refuse("the compression " + in_quotes(compression) + " is not supported; use zlib, gzip or zstd");
        if (!size) refuse("cannot be unpacked: its " + compression + " data is damaged");
        check_count(*size > into.size() ? count_ + 1 : *size / sizeof(uint32_t));
        return ids;
    }

    const Element& layer_;
    const Element& chunk_;
    size_t count_;
};

}  // namespace

std::vector<uint32_t> read_tile_ids(const Element& layer, const Element& chunk, size_t count) {
    return LayerData(layer, chunk, count).read();
}

}  // namespace hearsay::tiled
