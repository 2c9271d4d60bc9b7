#include "cli/flags/store_flags.hpp"

#include <filesystem>

#include "store/folder.hpp"

namespace hearsay::cli {

void add_store_flags(Flags& flags, store::StoreOptions& options) {
    const auto take_folder = [&options](const std::string& value) {
        // Otherwise an unset shell variable would silently turn saving off.
        if (value.empty()) throw UsageError("expected a folder");
        options.folder = value;
    };
    for (Flag* flag : {
             &flags.custom("--data", "DIR", "Keep the world in this folder, and resume from it.", take_folder),
             &flags.time("--snapshot-every", options.snapshot_every_s, "The most that a recovery has to run again."),
             &flags.time("--keep-history", options.keep_history_s, "How far back a replay can go."),
             &flags.count("--keep-snapshots", options.keep_snapshots, "How many are spread over that history.", 1),
             &flags.toggle("--allow-drop", options.allow_drop,
                           "Take rules that discard saved entities, stats or memories."),
             &flags.toggle("--skip-damaged-journal", options.skip_damaged_journal,
                           "Start even if that loses part of the journal, or a key or notice."),
         })
        flag->heading = "Saving";
}

void settle_mind_limit(const Flag& mind_limit, const store::StoreOptions& options, Limits& limits) {
    std::error_code unreadable;
    limits.keeps_saved_mind_limit = !mind_limit.given && !options.folder.empty() &&
                                    std::filesystem::exists(store::database_path(options.folder), unreadable);
}

}  // namespace hearsay::cli
