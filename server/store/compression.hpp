#pragma once

#include <string>
#include <string_view>

#include "store/errors.hpp"

namespace hearsay::store {

/// One zstd frame, with a checksum.
std::string compress(std::string_view bytes);

/// Throws CorruptionError.
std::string decompress(std::string_view frame);

template <class Message>
Message decompress_message(std::string_view frame) {
    Message message;
    if (!message.ParseFromString(decompress(frame))) throw CorruptionError("it cannot be parsed");
    return message;
}

}  // namespace hearsay::store
