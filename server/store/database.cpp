#include "store/database.hpp"

#include <sqlite3.h>

#include <filesystem>
#include <system_error>

#include "store/errors.hpp"

namespace hearsay::store {
namespace {

void check_result(sqlite3* connection, int result) {
    if (result == SQLITE_OK) return;
    std::string message = sqlite3_errmsg(connection);
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB) throw CorruptionError(message);
    if (const int cause = sqlite3_system_errno(connection);
        cause != 0 && (result == SQLITE_IOERR || result == SQLITE_CANTOPEN))
        message += " (" + std::generic_category().message(cause) + ")";
    throw StoreError(message);
}

/// Opens the WAL read-only. SQLite would open it for writing, or create it, even for a read-only connection.
int open_with_read_only_wal(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* out_flags) {
    if ((flags & SQLITE_OPEN_WAL) != 0)
        flags = (flags & ~(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)) | SQLITE_OPEN_READONLY;
    return sqlite3_vfs_find("unix")->xOpen(vfs, name, file, flags, out_flags);
}

/// A copy of a built-in SQLite VFS that opens files with `open_with_read_only_wal`.
class ReaderVfs {
public:
    ReaderVfs(const char* name, const char* base) : vfs_(*sqlite3_vfs_find(base)) {
        vfs_.zName = name;
        vfs_.xOpen = open_with_read_only_wal;
        sqlite3_vfs_register(&vfs_, 0);
    }

    std::string name() const { return vfs_.zName; }

private:
    sqlite3_vfs vfs_;
};

std::string uri_of(const std::string& path, Database::Access access) {
    static ReaderVfs locking("hearsay-reader", "unix");
    static ReaderVfs unlocked("hearsay-unlocked-reader", "unix-none");
    std::string uri = "file://";
    for (const char letter : std::filesystem::absolute(path).string())
        uri += letter == '%' ? "%25" : letter == '?' ? "%3F" : letter == '#' ? "%23" : std::string(1, letter);
    switch (access) {
        case Database::Access::read_shared:
            return uri + "?mode=ro&readonly_shm=1&vfs=" + locking.name();
        case Database::Access::read_unlocked:
            return uri + "?mode=ro&vfs=" + unlocked.name();
        case Database::Access::read_without_wal:
            return uri + "?mode=ro&immutable=1";
        case Database::Access::write:
            break;
    }
    return uri;
}

/// SQLite's own descriptor. Closing another for the same file would release this process's locks on it.
sqlite3_file* main_file(sqlite3* connection) {
    sqlite3_file* file = nullptr;
    check_result(connection,
                 sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)));
    return file;
}

}  // namespace

Query::Query(sqlite3* connection, const char* sql) : connection_(connection), statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    check_result(connection, sqlite3_prepare_v2(connection, sql, -1, &prepared, nullptr));
    statement_.reset(prepared);
}

void Query::bind(int number, int64_t value) {
    check_result(connection_, sqlite3_bind_int64(statement_.get(), number, value));
}

void Query::bind(int number, std::string_view text) {
    check_result(connection_,
                 sqlite3_bind_text64(statement_.get(), number, text.data(), text.size(), nullptr, SQLITE_UTF8));
}

void Query::bind(int number, Blob blob) {
    check_result(connection_,
                 sqlite3_bind_blob64(statement_.get(), number, blob.bytes.data(), blob.bytes.size(), nullptr));
}

bool Query::next() {
    const int result = sqlite3_step(statement_.get());
    if (result != SQLITE_ROW && result != SQLITE_DONE) check_result(connection_, result);
    return result == SQLITE_ROW;
}

int64_t Query::number(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string_view Query::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {data, static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Database::Database(const std::string& path, Access access) : connection_(nullptr, sqlite3_close), access_(access) {
    constexpr int patience_ms = 2000;
    constexpr int flags = SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    sqlite3* opened = nullptr;
    const int result = sqlite3_open_v2(uri_of(path, access).c_str(), &opened, flags, nullptr);
    connection_.reset(opened);
    check_result(opened, result);
    sqlite3_busy_timeout(opened, patience_ms);
    if (access == Access::write) return;
    sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    // This keeps the WAL's index in memory, in place of the -shm file.
    if (access == Access::read_unlocked) run_all("PRAGMA locking_mode = EXCLUSIVE");
}

bool Database::is_open_elsewhere(const std::string& path) {
    // A reader can map the WAL's index only while another connection keeps it up to date.
    constexpr int region_bytes = 32768;
    const Database probe(path, Access::read_shared);
    sqlite3_file* const file = main_file(probe.connection_.get());
    volatile void* region = nullptr;
    const int result = file->pMethods->xShmMap(file, 0, region_bytes, 0, &region);
    file->pMethods->xShmUnmap(file, 0);
    return result == SQLITE_OK || result == SQLITE_READONLY || result == SQLITE_BUSY;
}

bool Database::is_in_wal_mode() const {
    constexpr int read_version_offset = 19, wal_version = 2;
    sqlite3_file* const file = main_file(connection_.get());
    uint8_t version = 0;
    if (file->pMethods->xRead(file, &version, 1, read_version_offset) != SQLITE_OK)
        throw StoreError("its header cannot be read");
    return version == wal_version;
}

void Database::checkpoint() const {
    const std::scoped_lock lock(turn_);
    run("PRAGMA wal_checkpoint(TRUNCATE)");
}

void Database::run_all(const std::string& statements) const {
    check_result(connection_.get(), sqlite3_exec(connection_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

void Database::transaction(const std::function<void()>& work) const {
    const std::scoped_lock lock(turn_);
    int has_moved = 0;
    if (access_ == Access::write) sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved != 0) throw StoreError("its file has been moved or deleted");
    try {
        run(access_ == Access::write ? "BEGIN IMMEDIATE" : "BEGIN");
        const int64_t changes = sqlite3_total_changes64(connection_.get());
        work();
        const bool calls_hooks = hooks_.before && sqlite3_total_changes64(connection_.get()) != changes;
        if (calls_hooks) hooks_.before();
        run("COMMIT");
        if (calls_hooks) hooks_.after();
    } catch (...) {
        // After some errors SQLite has already rolled back, and this fails harmlessly.
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

}  // namespace hearsay::store
