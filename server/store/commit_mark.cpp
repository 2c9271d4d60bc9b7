#include "store/commit_mark.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <system_error>

#include "core/math/hasher.hpp"
#include "store/errors.hpp"
#include "store/folder.hpp"

namespace hearsay::store {
namespace {

/// Fits in one sector, so that a power cut leaves either the old mark or the new.
using MarkWords = std::array<uint64_t, 3>;

MarkWords words_of(CommitMark mark) {
    Hasher checksum;
    checksum.add(sizeof(MarkWords), mark.commits, mark.id_lease);
    return {mark.commits, mark.id_lease, checksum.value()};
}

std::optional<CommitMark> read_mark(const std::string& folder) {
    MarkWords words{};
    std::ifstream file(mark_path(folder), std::ios::binary);
    if (!file && errno != ENOENT)
        throw StoreError("cannot read world.db-mark: " + std::generic_category().message(errno));
    file.read(reinterpret_cast<char*>(words.data()), sizeof(words));
    const CommitMark mark{words[0], words[1]};
    return file && words == words_of(mark) ? std::optional(mark) : std::nullopt;
}

[[noreturn]] void throw_mark_error() {
    throw StoreError("cannot write world.db-mark: " + std::generic_category().message(errno));
}

}  // namespace

std::string mark_path(const std::string& folder) { return database_path(folder) + "-mark"; }

uint64_t WalCheck::id_lease_after(uint64_t known) const {
    // The mark itself may be stale or missing. This margin far exceeds the entities that one WAL's ticks can spawn.
    constexpr uint64_t margin = uint64_t{1} << 28U;
    return std::max(known, mark.id_lease) + margin;
}

WalCheck check_wal(const Database& database, const std::string& folder) {
    // A backup has never had a WAL, so a mark beside it was left by the store that it replaced.
    if (!database.is_in_wal_mode()) return {};
    // Read the mark first, since a live server may be committing.
    const std::optional<CommitMark> mark = read_mark(folder);
    uint64_t commits = 0;
    bool was_left_open = false;
    if (database.number("SELECT count(*) FROM sqlite_schema WHERE name = 'writer'") > 0) {
        commits = static_cast<uint64_t>(database.number("SELECT commits FROM writer"));
        was_left_open = database.number("SELECT is_open FROM writer") != 0;
    }
    const bool has_wal = wal_bytes(folder) > 0;
    const std::string damage = std::string("the end of the journal is lost, since world.db-wal is ") +
                               (has_wal ? "damaged or cut short" : "missing or empty");
    if (mark && mark->commits > commits)
        return {*mark, damage + " (" + std::to_string(commits) + " of " + std::to_string(mark->commits) +
                           " commits are left)"};
    if (!mark && was_left_open && !has_wal)
        return {{.commits = commits + 1}, damage + " and the server did not stop cleanly"};
    return {mark.value_or(CommitMark{})};
}

MarkFile::MarkFile(const std::string& folder, CommitMark first) {
    struct stat database{};
    if (stat(database_path(folder).c_str(), &database) != 0) throw_mark_error();
    descriptor_ = ::open(mark_path(folder).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    if (descriptor_ < 0) throw_mark_error();
    // As SQLite does for its own files. Only root may chown, and no other user needs to.
    [[maybe_unused]] const int not_given = fchown(descriptor_, database.st_uid, database.st_gid);
    fchmod(descriptor_, database.st_mode & ACCESSPERMS);
    try {
        write(first);
        if (fsync(descriptor_) != 0) throw_mark_error();
    } catch (const StoreError&) {
        ::close(descriptor_);
        throw;
    }
}

MarkFile::~MarkFile() { ::close(descriptor_); }

void MarkFile::write(CommitMark mark) const {
    const MarkWords words = words_of(mark);
    if (pwrite(descriptor_, words.data(), sizeof(words), 0) != sizeof(words)) throw_mark_error();
    sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
}

}  // namespace hearsay::store
