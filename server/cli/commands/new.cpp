#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/world_source.hpp"
#include "core/text/user_text.hpp"
#include "examples/examples.hpp"
#include "examples/starter.hpp"

namespace hearsay::cli {
namespace {

std::vector<EmbeddedFile> files_of_example(const std::string& example) {
    std::vector<EmbeddedFile> files;
    for (const EmbeddedFile& file : example_files())
        if (file.path.starts_with(example + "/")) files.push_back({file.path.substr(example.size() + 1), file.bytes});
    if (!files.empty()) return files;
    const std::string advice = suggestion(example, example_names());
    throw UsageError("there is no example '" + printable(example) + "'" +
                     (advice.empty() ? "; the examples are " + listed_examples() : advice));
}

void write_new_file(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    if (error) throw InputError({path.parent_path()}, "cannot make this folder: " + error.message());
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
        throw InputError({path}, "cannot write this file: " + std::generic_category().message(errno));
}

}  // namespace

int new_command(Flags& flags) {
    std::string folder_name;
    std::string example;
    flags.text("DIR", "", folder_name, "The folder to write to. No file in it is overwritten.").required();
    flags.text("--example", "NAME", example, "Write a copy of an example instead: " + listed_examples() + ".");
    flags.parse();
    if (folder_name.empty()) throw UsageError("DIR is empty");

    const std::filesystem::path folder(folder_name);
    const std::vector<EmbeddedFile> files =
        example.empty() ? std::vector(starter_files().begin(), starter_files().end()) : files_of_example(example);
    for (const EmbeddedFile& file : files) {
        std::error_code unreachable;
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / file.path, unreachable)))
            throw InputError({folder / file.path}, "this file already exists, so nothing was written");
    }
    for (const EmbeddedFile& file : files) {
        write_new_file(folder / file.path, file.bytes);
        std::cout << "wrote " << (folder / file.path).string() << '\n';
    }

    // An example may have several worlds.
    const std::string root = example.empty() ? folder : folder / (example + ".yaml");
    std::cout << "\nNext:\n  hearsay test " << folder_name << "\n  hearsay run " << root << " --ticks 1200"
              << "\n  hearsay serve " << root << " --watch\n";
    return exit_ok;
}

}  // namespace hearsay::cli
