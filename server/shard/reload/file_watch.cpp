#include "shard/reload/file_watch.hpp"

#include <sys/stat.h>
#include <algorithm>
#include <filesystem>
#include <utility>

namespace hearsay::shard {
namespace {

std::string link_target_of(const std::string& path) {
    std::error_code unreadable;
    return std::filesystem::weakly_canonical(path, unreadable);
}

}  // namespace

void FileWatch::remember(FileContents read, bool failed) {
    // A failed load may have stopped early, so keep watching the earlier files too: the fix may be in any of them.
    if (failed) read.merge(contents_);
    contents_ = std::move(read);
    targets_.clear();
    for (const auto& [path, bytes] : contents_) targets_[path] = link_target_of(path);
    failed_ = failed;
}

FileWatch::Stamps FileWatch::stamps() const {
    Stamps stamps;
    const auto add = [&](const std::string& path) {
        struct stat status{};
        if (stat(path.c_str(), &status) == 0)
            stamps[path] = {status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size};
    };
    for (const auto& [path, bytes] : contents_) {
        add(path);
        // The error may be a missing file, so watch the directory too.
        if (failed_) add((std::filesystem::path(path).parent_path() / ".").string());
    }
    return stamps;
}

bool FileWatch::poll(Files disk) {
    if (Stamps now = stamps(); now != last_stamps_) {
        last_stamps_ = std::move(now);
        is_settling_ = true;
        return false;
    }
    if (!std::exchange(is_settling_, false)) return false;
    // Only the loader knows whether a new link may be followed.
    if (std::ranges::any_of(targets_, [](const auto& file) { return link_target_of(file.first) != file.second; }))
        return true;
    try {
        return failed_ ||
               std::ranges::any_of(contents_, [&](const auto& file) { return disk.bytes(file.first) != file.second; });
    } catch (const InputError&) {
        return true;
    }
}

}  // namespace hearsay::shard
