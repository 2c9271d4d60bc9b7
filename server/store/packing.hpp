#pragma once

#include <string>
#include <string_view>

#include "store/fault.hpp"

namespace hearsay::store {

/// One zstd frame, with a checksum.
std::string pack(std::string_view bytes);

/// Throws Damaged.
std::string unpack(std::string_view frame);

template <class Message>
Message unpack_message(std::string_view frame) {
    Message message;
    if (!message.ParseFromString(unpack(frame))) throw Damaged("it cannot be parsed");
    return message;
}

}  // namespace hearsay::store
