#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/usable_cores.hpp"
#include "core/files.hpp"

namespace hearsay::cli {

/// Where a world's root file is.
struct WorldSource {
    std::string path;
    bool built_in = false;

    /// A new reader with an empty cache, so each call sees the current files. `threads` bake a 3D level.
    Files files(const Limits& limits, int threads = usable_cores()) const;
};

/// WORLD is a file; a folder with world.yaml, FOLDER.yaml or only one world; an example's name; or one of an
/// example's files, such as village/story.yaml. What is on disk comes first. Throws InputError.
WorldSource locate_world(const std::string& world);

/// Every YAML file under a folder or an example, recursively, sorted by path. Returns nullopt if it is neither.
std::optional<std::vector<WorldSource>> yaml_files_under(const std::string& file_or_folder);

/// The examples' names, comma-separated.
std::string listed_examples();

/// Whether the name ends in .yaml or .yml, in any letter case.
bool has_yaml_extension(const std::string& path);

}  // namespace hearsay::cli
