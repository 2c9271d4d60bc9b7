#pragma once

#include <string_view>

namespace hearsay {

/// A file built into the program by `hearsay_embed` in cmake/embed.cmake.
struct EmbeddedFile {
    std::string_view path;  ///< Relative to the embedded folder.
    std::string_view bytes;
};

}  // namespace hearsay
