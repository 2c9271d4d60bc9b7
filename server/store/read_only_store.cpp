#include "store/read_only_store.hpp"

#include <filesystem>
#include <thread>

#include "core/text/user_text.hpp"
#include "store/errors.hpp"
#include "store/folder.hpp"

namespace hearsay::store {
namespace {

constexpr int max_attempts = 20;
constexpr std::chrono::milliseconds attempt_interval(25);

}  // namespace

ReadOnlyStore::ReadOnlyStore(const std::string& folder) : folder_(folder) {
    std::error_code error;
    path_ = std::filesystem::canonical(database_path(folder), error);
    if (error)
        throw StoreError("'" + printable(folder) + "' has no saved world: " +
                         (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory
                              ? "it should be a folder that was given as --data"
                              : error.message()));
    run([](const Database&) {});
}

ReadOnlyStore::FileStamps ReadOnlyStore::stamp_files() const {
    FileStamps stamps;
    std::error_code missing;  // A missing file gets a distinct stamp.
    for (const char* suffix : {"", "-wal", "-shm"})
        stamps.emplace_back(std::filesystem::file_size(path_ + suffix, missing),
                            std::filesystem::last_write_time(path_ + suffix, missing).time_since_epoch().count());
    return stamps;
}

void ReadOnlyStore::connect() const {
    using Access = Database::Access;
    stamps_ = stamp_files();
    is_shared_ = false;
    try {
        refuse_if_blank(path_);
        is_shared_ = Database::is_open_elsewhere(path_);
        const Access unlocked = wal_bytes(folder_) > 0 ? Access::read_unlocked : Access::read_without_wal;
        auto database = std::make_unique<Database>(path_, is_shared_ ? Access::read_shared : unlocked);
        check_format(*database);
        database_ = std::move(database);
    } catch (const StoreError& error) {
        throw StoreError("cannot open '" + printable(database_path(folder_)) + "': " + error.what());
    }
}

void ReadOnlyStore::run(const std::function<void(const Database&)>& work) const {
    const std::scoped_lock lock(mutex_);
    for (int attempt = 1; attempt <= max_attempts; ++attempt) {
        try {
            if (database_ == nullptr) connect();
            work(*database_);
            if (!is_outdated()) return;
        } catch (const StoreError&) {
            // While a server starts or stops, its WAL briefly cannot be opened.
            const bool may_pass = is_shared_ && database_ == nullptr && attempt < max_attempts;
            if (!may_pass && !is_outdated()) throw;
        }
        database_.reset();
        std::this_thread::sleep_for(attempt_interval);
    }
    throw StoreError("'" + printable(folder_) + "' keeps changing, and its writer's locks cannot be seen from here");
}

}  // namespace hearsay::store
