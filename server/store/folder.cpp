#include "store/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <random>

#include "core/spelling.hpp"
#include "store/fault.hpp"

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

bool is_blank(const Database& database) { return database.number("SELECT count(*) FROM sqlite_schema") == 0; }

void check_format(const Database& database) {
    if (database.number("PRAGMA application_id") != application_id) throw StoreError("it is not a Hearsay store");
    if (const int64_t format = database.number("PRAGMA user_version"); format > store_format)
        throw StoreError("it has format " + std::to_string(format) + ", and this release reads up to " +
                         std::to_string(store_format) + "; use the newer Hearsay that wrote it");
}

void lay_out(const Database& database) {
    database.run_all(schema + ("PRAGMA application_id = " + std::to_string(application_id)));
    database.run("INSERT INTO world VALUES (?, 0)", new_history());
}

template <class Prepare>
std::unique_ptr<Database> open_database(const std::string& folder, Database::Access access, Prepare prepare) {
    try {
        auto database = std::make_unique<Database>(database_path(folder), access);
        prepare(*database);
        return database;
    } catch (const StoreError& error) {
        throw StoreError("cannot open '" + printable(database_path(folder)) + "': " + error.what());
    }
}

}  // namespace

std::string database_path(const std::string& folder) { return std::filesystem::path(folder) / "world.db"; }

FolderLock::FolderLock(const std::string& folder) {
    const std::string refusal = "cannot keep a world in '" + printable(folder) + "': ";
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw StoreError(refusal + error.message());
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    const int cause = errno;
    if (descriptor_ >= 0) ::close(descriptor_);
    throw StoreError(refusal +
                     (cause == EWOULDBLOCK ? "another process is using it" : std::generic_category().message(cause)));
}

FolderLock::~FolderLock() { ::close(descriptor_); }

void FolderLock::sync() const {
    if (fsync(descriptor_) != 0 && errno != EINVAL) throw StoreError(std::generic_category().message(errno));
}

std::unique_ptr<Database> open_for_reading(const std::string& folder) {
    if (std::error_code error; !std::filesystem::exists(database_path(folder), error))
        throw StoreError("'" + printable(folder) + "' has no saved world: " +
                         (error ? error.message() : "it should be a folder that was given as --data"));
    return open_database(folder, Database::Access::read, check_format);
}

std::unique_ptr<Database> open_for_writing(const std::string& folder, const FolderLock& lock) {
    return open_database(folder, Database::Access::write, [&](const Database& database) {
        const bool is_new = is_blank(database);
        if (!is_new) check_format(database);
        database.run_all(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF;"
            "PRAGMA journal_size_limit = 16777216");
        database.transaction([&] {
            if (is_new) lay_out(database);
            if (database.number("PRAGMA user_version") < store_format)
                database.run_all("PRAGMA user_version = " + std::to_string(store_format));
        });
        lock.sync();
    });
}

uint64_t new_history() {
    std::random_device entropy;
    return uint64_t{entropy()} << 32U | entropy();
}

uint64_t bytes_on_disk(const std::string& folder) {
    uint64_t total = 0;
    for (const char* suffix : {"", "-wal"}) {
        std::error_code missing;
        const uint64_t size = std::filesystem::file_size(database_path(folder) + suffix, missing);
        total += missing ? 0 : size;
    }
    return total;
}

}  // namespace hearsay::store
