#include "store/database.hpp"

#include <sqlite3.h>

#include <filesystem>
#include <system_error>

#include "store/fault.hpp"

namespace hearsay::store {
namespace {

void check_result(sqlite3* connection, int result) {
    if (result == SQLITE_OK) return;
    std::string message = sqlite3_errmsg(connection);
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB) throw Damaged(message);
    if (const int cause = sqlite3_system_errno(connection);
        cause != 0 && (result == SQLITE_IOERR || result == SQLITE_CANTOPEN))
        message += " (" + std::generic_category().message(cause) + ")";
    throw StoreError(message);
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
    const int flags = access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    sqlite3* opened = nullptr;
    // Absolute, or a folder whose name starts with "file:" would be taken for a URI.
    const int result = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened, flags, nullptr);
    connection_.reset(opened);
    check_result(opened, result);
    sqlite3_busy_timeout(opened, patience_ms);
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
        work();
        run("COMMIT");
    } catch (...) {
        // After some errors SQLite has rolled back already, and this one fails harmlessly.
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

}  // namespace hearsay::store
