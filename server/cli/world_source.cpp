#include "cli/world_source.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "cli/bake_hooks.hpp"
#include "core/text/user_text.hpp"
#include "examples/examples.hpp"
#include "rules/loader.hpp"

namespace hearsay::cli {
namespace {

namespace fs = std::filesystem;

std::string with_commas(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : ", ") + printable(name);
    return text;
}

std::vector<std::string> yaml_names_in(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable))
        if (has_yaml_extension(entry.path())) names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

/// Only a root file needs `format`, and one with `expect` is a scenario.
bool looks_like_root(const fs::path& file) {
    try {
        Files files;
        return ("\n" + files.text(file)).find("\nformat:") != std::string::npos && !is_scenario_file(file, files);
    } catch (const InputError&) {
        return false;
    }
}

std::string root_file_of(const fs::path& folder) {
    const std::vector<std::string> names = yaml_names_in(folder);
    if (names.empty()) throw InputError({folder}, "this folder has no YAML file");
    if (names.size() == 1) return folder / names[0];
    for (const fs::path& stem : {fs::path("world"), fs::canonical(folder).filename()})
        for (const std::string& name : names)
            if (fs::path(name).stem() == stem) return folder / name;
    std::vector<std::string> roots = names;
    std::erase_if(roots, [&](const std::string& name) { return !looks_like_root(folder / name); });
    if (roots.size() == 1) return folder / roots[0];
    throw InputError({folder}, "this folder has no world.yaml; name one of its files: " + with_commas(names));
}

InputError no_such_world(const fs::path& world) {
    std::vector<std::string> known = example_names();
    for (const EmbeddedFile& file : example_files()) known.emplace_back(file.path);
    for (const std::string& name : yaml_names_in(world.parent_path())) known.push_back(world.parent_path() / name);
    std::string advice = suggestion(world.string(), known);
    for (const std::string& name : known)
        if (fs::path(name).replace_extension() == world) advice = "; did you mean '" + printable(name) + "'?";
    if (advice.empty()) advice = "; the examples are " + listed_examples();
    return InputError({world}, "there is no such file or example" + advice);
}

}  // namespace

Files WorldSource::files(const Limits& limits, int threads) const {
    Files reader = built_in ? Files(example_contents(), limits) : Files(limits);
    reader.bake_hooks = bake_hooks_for(threads);
    return reader;
}

WorldSource locate_world(const std::string& world) {
    std::error_code error;
    const fs::file_status status = fs::status(world, error);
    const FileContents examples = example_contents();
    const bool is_example = examples.contains(example_root(world));
    // A folder that only shares an example's name, such as its --data folder, does not hide the example.
    if (fs::is_directory(status) && !(is_example && yaml_names_in(world).empty())) return {root_file_of(world)};
    if (!fs::is_directory(status) && status.type() != fs::file_type::not_found) return {world};
    if (is_example) return {example_root(world), true};
    if (examples.contains(world)) return {world, true};
    throw no_such_world(world);
}

std::optional<std::vector<WorldSource>> yaml_files_under(const std::string& file_or_folder) {
    std::vector<WorldSource> found;
    std::error_code error;
    const fs::file_status status = fs::status(file_or_folder, error);
    if (fs::is_directory(status)) {
        for (auto entry = fs::recursive_directory_iterator(file_or_folder); entry != fs::end(entry); ++entry) {
            const std::string name = entry->path().filename();
            if (name.starts_with('.') || name == "node_modules") {
                entry.disable_recursion_pending();
            } else if (has_yaml_extension(name) && !entry->is_directory(error)) {
                found.push_back({entry->path()});
            }
        }
        std::ranges::sort(found, {}, &WorldSource::path);
    } else if (fs::exists(status)) {
        return std::nullopt;
    }
    if (!found.empty()) return found;
    for (const EmbeddedFile& file : example_files())
        if (const std::string path(file.path); path.starts_with(file_or_folder + "/") && has_yaml_extension(path))
            found.push_back({path, true});
    if (found.empty() && !fs::is_directory(status)) return std::nullopt;
    return found;
}

std::string listed_examples() { return with_commas(example_names()); }

bool has_yaml_extension(const std::string& path) {
    std::string extension = fs::path(path).extension();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return extension == ".yaml" || extension == ".yml";
}

}  // namespace hearsay::cli
