#pragma once

#include <span>

#include "core/embedded.hpp"

namespace hearsay {

/// The viewer's page, script and style. Empty when it was left out of the build.
std::span<const EmbeddedFile> viewer_files();

}  // namespace hearsay
