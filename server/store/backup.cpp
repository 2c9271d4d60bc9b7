#include "store/backup.hpp"

#include <filesystem>

#include "core/spelling.hpp"
#include "store/pruning.hpp"

namespace hearsay::store {

void back_up(const std::string& from, const std::string& to) {
    namespace fs = std::filesystem;
    const std::unique_ptr<Database> source = open_for_reading(from);
    const FolderLock lock(to);
    const std::string whole = fs::absolute(database_path(to));
    // A log left from another store would be played into the copy.
    if (fs::exists(whole) || fs::exists(whole + "-wal"))
        throw StoreError("'" + printable(to) + "' has a saved world already; name a new folder");
    const std::string partial = whole + ".partial";
    const auto discard = [&] {
        for (const char* suffix : {"", "-journal"}) fs::remove(partial + suffix);
    };
    discard();
    try {
        source->run("VACUUM INTO ?", partial);
        {
            const Database copy(partial, Database::Access::write);
            clear_unfinished(copy);
            // This commit also syncs the file, which VACUUM INTO need not have.
            copy.run("UPDATE world SET history = ?", new_history());
        }
        fs::rename(partial, whole);
        lock.sync();
    } catch (const StoreError& error) {
        discard();
        throw StoreError("cannot copy '" + printable(from) + "' to '" + printable(to) + "': " + error.what());
    }
}

}  // namespace hearsay::store
