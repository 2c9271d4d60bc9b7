#pragma once

#include <span>

#include "core/embedded.hpp"

namespace hearsay {

/// The files that `hearsay new` writes.
std::span<const EmbeddedFile> starter_files();

}  // namespace hearsay
