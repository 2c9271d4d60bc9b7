#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "net/wire/wire_fwd.hpp"

namespace hearsay::net {

/// The varint in front of a message.
struct FrameHeader {
    size_t header_bytes = 0;
    uint64_t message_bytes = 0;  ///< The greatest there is, for a varint too long to be a length.
};

/// Empty until all of the varint has come.
std::optional<FrameHeader> read_frame_header(std::string_view bytes);

void append_frame(std::string& frames, const v1::ServerMessage& message);

/// Appends all of a welcome's frame but its end: `more_bytes` of other fields of Welcome, which the caller sends next.
void begin_welcome_frame(std::string& frames, const v1::Welcome& welcome, size_t more_bytes);

}  // namespace hearsay::net
