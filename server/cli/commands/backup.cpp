#include "store/backup.hpp"

#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/logging.hpp"
#include "cli/output/output.hpp"
#include "cli/signals.hpp"
#include "core/text/user_text.hpp"
#include "store/store_reader.hpp"

namespace hearsay::cli {

int backup_command(Flags& flags) {
    std::string from;
    std::string to;
    bool json = false;
    flags.text("DIR", "", from, "A folder given as --data. A server may be using it.").required();
    flags.text("TO", "", to, "A folder for the copy, which is made if need be.").required();
    add_json_flag(flags, json);
    flags.parse();

    survive_file_size_limit();
    std::vector<std::string> damage = store::back_up(from, to);
    for (const std::string& line : damage) print_problem("hearsay backup: left out of the copy, " + line);
    const store::StoreReader copy(to);
    for (const std::string& line : copy.find_damage()) {
        print_problem("hearsay backup: in both the store and its copy, " + line);
        damage.push_back(line);
    }
    const auto [first, last] = copy.span();
    const uint64_t bytes = store::bytes_on_disk(to);
    if (json) {
        print_json({{"first_tick", first}, {"last_tick", last}, {"bytes", bytes}, {"damage", damage}});
    } else {
        std::cout << "Copied ticks " << grouped(static_cast<uint64_t>(first)) << " to "
                  << grouped(static_cast<uint64_t>(last)) << " into " << printable(to) << ": " << counted(bytes, "byte")
                  << ".\n";
    }
    return damage.empty() ? exit_ok : exit_failed;
}

}  // namespace hearsay::cli
