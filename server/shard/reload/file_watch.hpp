#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "core/files.hpp"

namespace hearsay::shard {

/// File watcher for hot reload. It polls, which also works on volumes mounted into containers and with editors that
/// save by renaming.
class FileWatch {
public:
    /// What the last load read, and whether it failed.
    void remember(FileContents read, bool failed);

    /// Debounced: true once the files have changed and then stayed the same for one poll. `disk` must be a new reader.
    bool poll(Files disk);

private:
    using Stamps = std::map<std::string, std::tuple<int64_t, int64_t, int64_t>>;

    Stamps stamps() const;

    FileContents contents_;
    std::map<std::string, std::string> targets_;  ///< Where each path led, through symbolic links.
    bool failed_ = false;
    Stamps last_stamps_;
    bool is_settling_ = false;
};

}  // namespace hearsay::shard
