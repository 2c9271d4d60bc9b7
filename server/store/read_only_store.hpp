#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "store/database.hpp"

namespace hearsay::store {

/// Reads a store with read access alone, and makes no file in its folder. A server may start or stop at any time.
///
/// While a server has the store open, reads go through SQLite's locks. Otherwise SQLite would have to make files for
/// those, so reads take no lock, and one during which the files changed is made again.
class ReadOnlyStore {
public:
    /// Throws StoreError, naming the file, for what is not a store or is of a newer format.
    explicit ReadOnlyStore(const std::string& folder);

    /// Returns what `work` does. It may be called more than once, so it must start afresh. Calls do not nest.
    template <class Work>
    auto read(const Work& work) const {
        std::invoke_result_t<const Work&, const Database&> result;
        run([&](const Database& database) { result = work(database); });
        return result;
    }

private:
    /// The size and the time of the last write of each of SQLite's files.
    using FileStamps = std::vector<std::tuple<uintmax_t, int64_t>>;

    void run(const std::function<void(const Database&)>& work) const;
    void connect() const;
    FileStamps stamp_files() const;
    bool is_outdated() const { return !is_shared_ && stamp_files() != stamps_; }

    std::string folder_;
    std::string path_;  ///< With links followed, as SQLite does before it names the log.
    mutable std::mutex mutex_;
    mutable std::unique_ptr<Database> database_;
    mutable FileStamps stamps_;  ///< From just before `database_` was opened.
    mutable bool is_shared_ = false;
};

}  // namespace hearsay::store
