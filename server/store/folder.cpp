#include "store/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <random>

#include "core/text/user_text.hpp"
#include "store/errors.hpp"

namespace hearsay::store {
namespace {

constexpr int64_t application_id = 0x48534159;  // "HSAY"

constexpr const char* schema = R"(
CREATE TABLE world (history INTEGER NOT NULL, id_lease INTEGER NOT NULL);
CREATE TABLE snapshots (
  id INTEGER PRIMARY KEY AUTOINCREMENT, tick INTEGER NOT NULL, first_batch INTEGER NOT NULL,
  simulation_version INTEGER NOT NULL, wall_ms INTEGER NOT NULL, parts INTEGER);
CREATE TABLE parts (
  snapshot INTEGER NOT NULL, number INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (snapshot, number));
CREATE TABLE damage (snapshot INTEGER PRIMARY KEY, reason TEXT NOT NULL);
CREATE TABLE journal (batch INTEGER PRIMARY KEY, tick INTEGER NOT NULL, wall_ms INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE records (
  list TEXT NOT NULL, number INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (list, number)) WITHOUT ROWID;
)";

void remove_database(const std::string& path) {
    std::error_code missing;
    for (const char* suffix : {"", "-journal"}) std::filesystem::remove(path + suffix, missing);
}

uint64_t size_or_zero(const std::string& path) {
    std::error_code missing;
    const uint64_t size = std::filesystem::file_size(path, missing);
    return missing ? 0 : size;
}

}  // namespace

int64_t format_of(const Database& database) { return database.number("PRAGMA user_version"); }

// SQLite would take such a file for a new database, and delete the log beside it.
void refuse_if_blank(const std::string& path) {
    constexpr uintmax_t smallest_page = 512;
    std::error_code unreadable;
    if (const uintmax_t size = std::filesystem::file_size(path, unreadable); !unreadable && size < smallest_page)
        throw StoreError("it is empty or cut short; restore a backup, or empty the folder to begin a new world");
}

void check_format(const Database& database) {
    if (database.number("PRAGMA application_id") != application_id) throw StoreError("it is not a Hearsay store");
    if (const int64_t format = format_of(database); format > store_format)
        throw StoreError("it has format " + std::to_string(format) + ", and this release reads up to " +
                         std::to_string(store_format) + "; use the newer Hearsay that wrote it");
}

std::string database_path(const std::string& folder) { return std::filesystem::path(folder) / "world.db"; }

FolderLock::FolderLock(const std::string& folder) {
    const std::string refusal = "cannot keep a world in '" + printable(folder) + "': ";
    std::error_code error;
    if (!std::filesystem::is_directory(folder, error)) {
        std::filesystem::create_directories(folder, error);
        if (!error) std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
    }
    if (error) throw StoreError(refusal + error.message());
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    const int cause = errno;
    if (descriptor_ >= 0) ::close(descriptor_);
    if (cause == EWOULDBLOCK) throw FolderInUse(refusal + "another process is using it");
    throw StoreError(refusal + std::generic_category().message(cause));
}

FolderLock::~FolderLock() { ::close(descriptor_); }

void FolderLock::sync() const {
    if (fsync(descriptor_) != 0 && errno != EINVAL) throw StoreError(std::generic_category().message(errno));
}

void ensure_store(const std::string& folder, const FolderLock& lock) {
    if (std::error_code error; std::filesystem::exists(database_path(folder), error) || error) return;
    try {
        create_store(folder, lock,
                     [](const std::string& path) { create_schema({path, Database::Access::write}, store_format); });
    } catch (const StoreError& fault) {
        throw StoreError("cannot begin a world in '" + printable(folder) + "': " + fault.what());
    }
}

void create_blank_database(const std::string& path) {
    remove_database(path);
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) throw StoreError(std::generic_category().message(errno));
    ::close(descriptor);
}

void create_store(const std::string& folder, const FolderLock& lock,
                  const std::function<void(const std::string& path)>& fill) {
    namespace fs = std::filesystem;
    const std::string whole = fs::absolute(database_path(folder));
    std::error_code error;
    if (fs::exists(whole, error)) throw StoreError("it has a saved world already; name a new folder");
    // A log left from another store would be played into this one.
    if (fs::exists(whole + "-wal", error))
        throw StoreError("it has a saved world's log, world.db-wal, but no world.db; empty it, or name a new folder");
    const std::string partial = whole + ".partial";
    try {
        create_blank_database(partial);
        fill(partial);
        fs::rename(partial, whole, error);
        if (error) throw StoreError(error.message());
        lock.sync();
    } catch (const StoreError&) {
        remove_database(partial);
        throw;
    }
}

void create_schema(const Database& database, int64_t format) {
    database.transaction([&] {
        database.run_all(schema + ("PRAGMA application_id = " + std::to_string(application_id)));
        database.run_all("PRAGMA user_version = " + std::to_string(format));
        database.run("INSERT INTO world VALUES (?, 0)", new_history());
    });
}

uint64_t new_history() {
    std::random_device entropy;
    return uint64_t{entropy()} << 32U | entropy();
}

uint64_t wal_bytes(const std::string& folder) {
    std::error_code missing;
    return size_or_zero(std::filesystem::canonical(database_path(folder), missing).string() + "-wal");
}

uint64_t bytes_on_disk(const std::string& folder) { return size_or_zero(database_path(folder)) + wal_bytes(folder); }

}  // namespace hearsay::store
