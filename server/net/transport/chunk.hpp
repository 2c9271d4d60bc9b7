#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace hearsay::net {

/// Encoded once, and sent to any number of clients without a copy.
using SharedBytes = std::shared_ptr<const std::string>;

/// Part of a client's outgoing byte stream, either owned or shared. A frame may span several chunks.
struct Chunk {
    std::string own;
    SharedBytes shared{};

    std::string_view bytes() const { return shared ? *shared : own; }
};

}  // namespace hearsay::net
