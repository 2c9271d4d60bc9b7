#include "core/text/unicode.hpp"

#include <utf8.h>
#include <algorithm>
#include <cstdint>
#include <iterator>

namespace hearsay {
namespace {

constexpr const char* invalid_text = "this is not valid UTF-8 or UTF-16 text; save the file as UTF-8";

/// Takes valid UTF-8. Drops byte order marks, makes every line end \n, and stops at a control byte.
DecodedText normalize_text(std::string_view text, bool ends_at_invalid_bytes) {
    while (utf8::starts_with_bom(text.begin(), text.end())) text.remove_prefix(sizeof utf8::bom);
    DecodedText decoded{.problem = ends_at_invalid_bytes ? invalid_text : ""};
    decoded.text.reserve(text.size());
    while (!text.empty()) {
        const auto byte = static_cast<uint8_t>(text.front());
        if ((byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t') || byte == 0x7F) {
            decoded.problem = "this is a binary file, not text: it holds the control byte " + std::to_string(byte);
            break;
        }
        decoded.text += byte == '\r' ? '\n' : text.front();
        // Converting a file to CRLF twice leaves \r\r\n.
        text.remove_prefix(text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : 1);
    }
    return decoded;
}

DecodedText decode_utf8(std::string_view bytes) {
    const size_t invalid_at = utf8::find_invalid(bytes);
    return normalize_text(bytes.substr(0, invalid_at), invalid_at != std::string_view::npos);
}

DecodedText decode_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units(bytes.size() / 2, 0);
    for (size_t unit = 0; unit < units.size(); ++unit) {
        const auto high = static_cast<uint8_t>(bytes[2 * unit + (big_endian ? 0 : 1)]);
        const auto low = static_cast<uint8_t>(bytes[2 * unit + (big_endian ? 1 : 0)]);
        units[unit] = static_cast<char16_t>(high * 256 + low);
    }
    std::string text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::invalid_utf16&) {
        return normalize_text(text, true);
    }
    return normalize_text(text, bytes.size() % 2 != 0);
}

}  // namespace

size_t character_size(std::string_view text) {
    constexpr size_t longest_character = 4;
    text = text.substr(0, longest_character);
    if (text.empty() || utf8::find_invalid(text) == 0) return 0;
    auto end = text.begin();
    utf8::next(end, text.end());
    return static_cast<size_t>(end - text.begin());
}

int character_count(std::string_view text) {
    // Counts the bytes that start a character. utf8::distance would throw on text that is cut inside one.
    return static_cast<int>(
        std::ranges::count_if(text, [](char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) != 0x80; }));
}

DecodedText decode_text(std::string_view bytes) {
    // YAML 1.2, section 5.2: UTF-16 starts with a byte order mark, or with an ASCII character, which has a zero byte.
    const bool half_zero = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
    if (bytes.starts_with("\xFF\xFE") || (half_zero && bytes[1] == 0)) return decode_utf16(bytes, false);
    if (bytes.starts_with("\xFE\xFF") || half_zero) return decode_utf16(bytes, true);
    return decode_utf8(bytes);
}

}  // namespace hearsay
