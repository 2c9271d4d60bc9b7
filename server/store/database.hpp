#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace hearsay::store {

/// Binds as a blob. A plain string binds as text.
struct Blob {
    std::string_view bytes;
};

/// A prepared statement, stepped row by row. Bound values must outlive it.
class Query {
public:
    Query(sqlite3* connection, const char* sql);

    void bind(int number, int64_t value);
    void bind(int number, std::string_view text);
    void bind(int number, Blob blob);
    void bind(int number, std::unsigned_integral auto value) { bind(number, static_cast<int64_t>(value)); }

    /// False when there are no more rows.
    bool next();

    int64_t number(int column) const;
    uint64_t count(int column) const { return static_cast<uint64_t>(number(column)); }
    std::string_view bytes(int column) const;  ///< Valid until the next row.

private:
    sqlite3* connection_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// One connection to SQLite. Throws CorruptionError where SQLite finds its file corrupt, and otherwise StoreError.
class Database {
public:
    /// The read modes never create or change a file.
    enum class Access : uint8_t {
        write,
        read_shared,       ///< With SQLite's locks. Only while `is_open_elsewhere`.
        read_unlocked,     ///< The file and its write-ahead log (WAL), without locks. Valid while neither changes.
        read_without_wal,  ///< Likewise, for a file that has no WAL.
    };

    /// Called around the commit of each `transaction` that changed a row.
    struct CommitHooks {
        std::function<void()> before, after;
    };

    Database(const std::string& path, Access access);

    /// Whether some connection, of any process, is using the file's WAL.
    static bool is_open_elsewhere(const std::string& path);

    /// Read from the file's header, whatever this connection's Access.
    bool is_in_wal_mode() const;

    void set_commit_hooks(CommitHooks hooks) { hooks_ = std::move(hooks); }

    /// Moves the WAL's commits into the file, as far as readers allow.
    void checkpoint() const;

    template <class... Values>
    Query query(const char* sql, const Values&... values) const {
        Query made(connection_.get(), sql);
        [[maybe_unused]] int number = 0;
        (made.bind(++number, values), ...);
        return made;
    }

    template <class... Values>
    void run(const char* sql, const Values&... values) const {
        query(sql, values...).next();
    }

    /// The first column of the first row, or 0.
    template <class... Values>
    int64_t number(const char* sql, const Values&... values) const {
        Query rows = query(sql, values...);
        return rows.next() ? rows.number(0) : 0;
    }

    void run_all(const std::string& statements) const;

    /// Runs `work` atomically, and is durable on return. Threads that share a Database must use only this, which
    /// serializes them.
    void transaction(const std::function<void()>& work) const;

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    Access access_;
    CommitHooks hooks_;
    mutable std::mutex turn_;
};

}  // namespace hearsay::store
