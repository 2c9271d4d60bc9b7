#include "store/backup.hpp"

#include "core/text/user_text.hpp"
#include "store/commit_mark.hpp"
#include "store/pruning.hpp"
#include "store/salvage.hpp"

namespace hearsay::store {
namespace {

std::vector<std::string> copy_database(const Database& source, const std::string& folder, const std::string& path) {
    const WalCheck wal = check_wal(source, folder);
    std::vector<std::string> left_out;
    try {
        create_blank_database(path);
        source.run("VACUUM INTO ?", path);
    } catch (const CorruptionError&) {
        create_blank_database(path);
        left_out = salvage(source, {path, Database::Access::write});
    }
    if (!wal.damage.empty()) {
        const Database copy(path, Database::Access::write);
        append_lost_batch(copy);
        copy.run("UPDATE world SET id_lease = ?",
                 wal.id_lease_after(static_cast<uint64_t>(copy.number("SELECT id_lease FROM world"))));
        left_out.push_back(wal.damage);
    }
    return left_out;
}

}  // namespace

std::vector<std::string> back_up(const std::string& from, const std::string& to) {
    const ReadOnlyStore source(from);
    const FolderLock lock(to);
    std::vector<std::string> left_out;
    try {
        create_store(to, lock, [&](const std::string& path) {
            left_out = source.read([&](const Database& database) { return copy_database(database, from, path); });
            const Database copy(path, Database::Access::write);
            clear_unfinished(copy, [](const std::string& damage) { throw CorruptionError(damage); });
            copy.run("DROP TABLE IF EXISTS writer");
            // This commit also syncs the file, which VACUUM INTO does not guarantee.
            copy.run("UPDATE world SET history = ?", new_history());
        });
    } catch (const StoreError& error) {
        throw StoreError("cannot copy '" + printable(from) + "' to '" + printable(to) + "': " + error.what());
    }
    return left_out;
}

}  // namespace hearsay::store
