#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "core/files.hpp"

namespace hearsay::shard {

/// Tells when the files of a world have been edited. It polls, which also works on volumes mounted into containers and
/// with editors that save by renaming.
class FileWatch {
public:
    /// What the last load read, and whether it failed.
    void remember(FileContents read, bool failed);

    /// True once the files have changed and then kept still from one call to the next. `disk` has read nothing yet.
    bool poll(Files disk);

private:
    using Stamps = std::map<std::string, std::tuple<int64_t, int64_t, int64_t>>;

    Stamps stamps() const;

    FileContents contents_;
    bool failed_ = false;
    Stamps last_stamps_;
    bool is_settling_ = false;
};

}  // namespace hearsay::shard
