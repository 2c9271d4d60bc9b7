#include "examples/examples.hpp"

namespace hearsay {

FileContents example_contents() {
    FileContents contents;
    for (const EmbeddedFile& file : example_files()) contents.emplace(file.path, file.bytes);
    return contents;
}

std::vector<std::string> example_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : example_files()) {
        const std::string folder(file.path.substr(0, file.path.find('/')));
        if (file.path == example_root(folder)) names.push_back(folder);
    }
    return names;
}

std::string example_root(const std::string& name) { return name + "/" + name + ".yaml"; }

}  // namespace hearsay
