#include "net/transport/framing.hpp"

#include <limits>

#include "hearsay/v1/wire.pb.h"

namespace hearsay::net {
namespace {

void append_length(std::string& frames, size_t length) {
    for (; length >= 0x80; length >>= 7U) frames += static_cast<char>(length | 0x80U);
    frames += static_cast<char>(length);
}

}  // namespace

std::optional<FrameHeader> read_frame_header(std::string_view bytes) {
    constexpr size_t longest_varint = 5;
    uint64_t length = 0;
    for (size_t at = 0; at < bytes.size(); ++at) {
        if (at == longest_varint) return FrameHeader{at, std::numeric_limits<uint64_t>::max()};
        const auto byte = static_cast<uint8_t>(bytes[at]);
        length |= uint64_t{byte & 0x7FU} << (7 * at);
        if (byte < 0x80) return FrameHeader{at + 1, length};
    }
    return std::nullopt;
}

void append_frame(std::string& frames, const v1::ServerMessage& message) {
    const size_t size = message.ByteSizeLong();
    append_length(frames, size);
    const size_t start = frames.size();
    frames.resize(start + size);
    message.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(frames.data() + start));
}

void begin_welcome_frame(std::string& frames, const v1::Welcome& welcome, size_t more_bytes) {
    constexpr int length_delimited = 2;
    const size_t welcome_bytes = welcome.ByteSizeLong() + more_bytes;
    std::string field_header(1, char{v1::ServerMessage::kWelcomeFieldNumber * 8 + length_delimited});
    append_length(field_header, welcome_bytes);
    append_length(frames, field_header.size() + welcome_bytes);
    frames += field_header;
    welcome.AppendToString(&frames);
}

}  // namespace hearsay::net
