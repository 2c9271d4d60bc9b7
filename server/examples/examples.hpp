#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/embedded.hpp"
#include "core/files.hpp"

namespace hearsay {

/// The world that is served when none is named.
constexpr const char* default_example = "village";

/// Every file of every example, as `NAME/FILE`.
std::span<const EmbeddedFile> example_files();

/// The same, for Files.
FileContents example_contents();

std::vector<std::string> example_names();

/// The path of an example's root file among `example_files()`.
std::string example_root(const std::string& name);

}  // namespace hearsay
