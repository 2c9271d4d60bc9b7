#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "net/wire/wire_fwd.hpp"

namespace hearsay::net {

/// Message framing: the varint length prefix of a message.
struct FrameHeader {
    size_t header_bytes = 0;
    uint64_t message_bytes = 0;  ///< UINT64_MAX if the varint is too long to be a length.
};

/// Returns nullopt until the whole varint has arrived.
std::optional<FrameHeader> read_frame_header(std::string_view bytes);

void append_frame(std::string& frames, const v1::ServerMessage& message);

/// Appends the start of a Welcome frame. The caller must follow it with `more_bytes` of serialized Welcome fields.
void begin_welcome_frame(std::string& frames, const v1::Welcome& welcome, size_t more_bytes);

}  // namespace hearsay::net
