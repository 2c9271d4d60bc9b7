#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "store/database.hpp"

namespace hearsay::store {

/// Reads a store with only read permission, and creates no file in its folder. A server may start or stop at any time.
///
/// While a server has the store open, reads use SQLite's locks. Otherwise locking would create files, so reads are
/// optimistic: they take no lock, and are retried if the files changed meanwhile.
class ReadOnlyStore {
public:
    /// Throws a StoreError that names the file if it is not a store, or has a newer format.
    explicit ReadOnlyStore(const std::string& folder);

    /// Returns the result of `work`, which may be retried and so must be repeatable. Calls must not nest.
    template <class Work>
    auto read(const Work& work) const {
        std::invoke_result_t<const Work&, const Database&> result;
        run([&](const Database& database) { result = work(database); });
        return result;
    }

private:
    /// The size and modification time of each of SQLite's files.
    using FileStamps = std::vector<std::tuple<uintmax_t, int64_t>>;

    void run(const std::function<void(const Database&)>& work) const;
    void connect() const;
    FileStamps stamp_files() const;
    bool is_outdated() const { return !is_shared_ && stamp_files() != stamps_; }

    std::string folder_;
    std::string path_;  ///< With symlinks resolved, as SQLite does before it names the WAL.
    mutable std::mutex mutex_;
    mutable std::unique_ptr<Database> database_;
    mutable FileStamps stamps_;  ///< From just before `database_` was opened.
    mutable bool is_shared_ = false;
};

}  // namespace hearsay::store
