#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/output.hpp"
#include "cli/world_source.hpp"
#include "core/text/user_text.hpp"
#include "sim/loading/world_asset.hpp"

namespace hearsay::cli {

int bake_command(Flags& flags) {
    std::string world;
    int threads = 1;
    bool json = false;
    Limits limits;
    flags.text("WORLD", "", world, "A YAML file, its folder, or the name of an example.").required();
    add_threads_flag(flags, threads);
    add_json_flag(flags, json);
    add_limit_flags(flags, limits);
    flags.parse();

    const WorldSource source = locate_world(world);
    Files files = source.files(limits, threads);
    BakeProgress result;
    files.bake_hooks.on_progress = [&, report = files.bake_hooks.on_progress](const BakeProgress& progress) {
        report(progress);
        result = progress;
    };
    print_diagnostics(load_asset_without_nets(source.path, files).warnings);
    if (result.is_finished && result.cache_file.empty())
        throw std::runtime_error(
            "the baked level could not be kept; set HEARSAY_CACHE to a folder that can be written");

    if (json) {
        print_json({{"baked", result.baked},
                    {"cached", result.cached},
                    {"file", result.is_finished ? Json(result.cache_file) : Json()}});
    } else if (result.is_finished) {
        std::cout << escaped(world) << ": baked " << counted(result.baked, "tile") << ", and took "
                  << grouped(static_cast<int64_t>(result.cached)) << " from the cache. The level is in "
                  << escaped(result.cache_file) << ".\n";
    } else {
        std::cout << escaped(world) << ": its map needs no baking.\n";
    }
    return exit_ok;
}

}  // namespace hearsay::cli
