#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace hearsay::net {

/// Encoded once, and sent to any number of clients without a copy.
using SharedBytes = std::shared_ptr<const std::string>;

/// A stretch of the stream to a client: its own bytes, or else shared ones. A frame may span several.
struct Chunk {
    std::string own;
    SharedBytes shared{};

    std::string_view bytes() const { return shared ? *shared : own; }
};

}  // namespace hearsay::net
