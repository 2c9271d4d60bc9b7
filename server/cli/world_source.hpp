#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace hearsay::cli {

/// Where a world's root file is.
struct WorldSource {
    std::string path;
    bool built_in = false;

    /// A reader that has read nothing yet, so each call sees the files as they are now.
    Files files(const Limits& limits) const;
};

/// WORLD is a file; a folder with world.yaml, FOLDER.yaml or only one world; an example's name; or one of an
/// example's files, such as village/story.yaml. What is on disk comes first. Throws InputError.
WorldSource locate_world(const std::string& world);

/// Every YAML file in a folder or an example, at any depth and in order of path. Empty for what is neither.
std::optional<std::vector<WorldSource>> yaml_files_under(const std::string& file_or_folder);

/// Their names, with commas between.
std::string listed_examples();

/// Whether the name ends in .yaml or .yml, in any letter case.
bool has_yaml_extension(const std::string& path);

}  // namespace hearsay::cli
