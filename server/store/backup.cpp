#include "store/backup.hpp"

#include <filesystem>

#include "core/spelling.hpp"
#include "store/pruning.hpp"
#include "store/salvage.hpp"

namespace hearsay::store {

std::vector<std::string> back_up(const std::string& from, const std::string& to) {
    const std::unique_ptr<Database> source = open_for_reading(from);
    const FolderLock lock(to);
    std::vector<std::string> left_out;
    try {
        create_store(to, lock, [&](const std::string& path) {
            try {
                source->run("VACUUM INTO ?", path);
            } catch (const Damaged&) {
                for (const char* suffix : {"", "-journal"}) std::filesystem::remove(path + suffix);
                left_out = salvage(*source, {path, Database::Access::write});
            }
            const Database copy(path, Database::Access::write);
            clear_unfinished(copy, [](const std::string& damage) { throw Damaged(damage); });
            // This commit also syncs the file, which VACUUM INTO need not have.
            copy.run("UPDATE world SET history = ?", new_history());
        });
    } catch (const StoreError& error) {
        throw StoreError("cannot copy '" + printable(from) + "' to '" + printable(to) + "': " + error.what());
    }
    return left_out;
}

}  // namespace hearsay::store
