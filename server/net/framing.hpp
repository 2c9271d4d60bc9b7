#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "net/wire_fwd.hpp"

namespace hearsay::net {

/// The varint in front of a message.
struct FrameHeader {
    size_t header_bytes = 0;
    uint64_t message_bytes = 0;  ///< The greatest there is, for a varint too long to be a length.
};

/// Empty until all of the varint has come.
std::optional<FrameHeader> read_frame_header(std::string_view bytes);

void append_frame(std::string& frames, const v1::ServerMessage& message);

/// Frames two serialized messages as one, which a reader sees as their merger.
void append_frame(std::string& frames, std::string_view first, std::string_view second);

}  // namespace hearsay::net
