#include "core/text/unicode.hpp"

#include <algorithm>
#include <cstdint>

namespace hearsay {
namespace {

constexpr bool is_continuation(char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80; }
constexpr bool is_surrogate(uint32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

void append_utf8(std::string& out, uint32_t code) {
    if (code < 0x80) {
        out += static_cast<char>(code);
        return;
    }
    const unsigned following = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    out += static_cast<char>(0xFF80U >> following | code >> (6 * following));
    for (unsigned left = following; left-- > 0;) out += static_cast<char>(0x80U | (code >> (6 * left) & 0x3FU));
}

/// Ends the result with a byte that is never valid UTF-8 where the input stops being valid.
std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](size_t at) -> uint32_t {
        if (at + 1 >= bytes.size()) return 0xDC00;
        const uint32_t first = static_cast<uint8_t>(bytes[at]);
        const uint32_t second = static_cast<uint8_t>(bytes[at + 1]);
        return big_endian ? first << 8U | second : second << 8U | first;
    };
    std::string out;
    for (size_t at = 0; at < bytes.size(); at += 2) {
        uint32_t code = unit(at);
        if (code >> 10U == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
        }
        if (is_surrogate(code)) return out + '\xFF';
        append_utf8(out, code);
    }
    return out;
}

DecodedText from_utf8(std::string_view bytes) {
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    DecodedText decoded;
    decoded.text.reserve(bytes.size());
    while (!bytes.empty()) {
        const char first = bytes.front();
        size_t size = 1;
        if ((first >= ' ' && first <= '~') || first == '\n' || first == '\t') {
            decoded.text += first;
        } else if (first == '\r') {
            // A second conversion to CRLF leaves \r\r\n.
            if (bytes.starts_with("\r\r\n")) size = 3;
            if (bytes.starts_with("\r\n")) size = 2;
            decoded.text += '\n';
        } else if (size = character_size(bytes); size > 1) {
            decoded.text += bytes.substr(0, size);
        } else {
            decoded.problem = size == 0 ? "this is not valid UTF-8 or UTF-16 text; save the file as UTF-8"
                                        : "this is a binary file, not text: it holds the control byte " +
                                              std::to_string(static_cast<int>(first));
            break;
        }
        bytes.remove_prefix(size);
    }
    return decoded;
}

}  // namespace

size_t character_size(std::string_view text) {
    if (text.empty()) return 0;
    const uint32_t lead = static_cast<uint8_t>(text[0]);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const size_t size = size_t{2} + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (text.size() < size) return 0;
    uint32_t code = lead & 0x7FU >> size;
    for (const char byte : text.substr(1, size - 1)) {
        if (!is_continuation(byte)) return 0;
        code = code << 6U | (static_cast<uint8_t>(byte) & 0x3FU);
    }
    const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    return overlong || is_surrogate(code) || code > 0x10FFFF ? 0 : size;
}

int character_count(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, [](char byte) { return !is_continuation(byte); }));
}

DecodedText decode_text(std::string_view bytes) {
    // Without a byte order mark, UTF-16 shows by the zero half of an ASCII first character.
    const bool half_zero = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
    if (bytes.starts_with("\xFF\xFE") || (half_zero && bytes[1] == 0)) return from_utf8(from_utf16(bytes, false));
    if (bytes.starts_with("\xFE\xFF") || half_zero) return from_utf8(from_utf16(bytes, true));
    return from_utf8(bytes);
}

}  // namespace hearsay
