#include "cli/flags/shared_flags.hpp"

#include "cli/usable_cores.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cli {

void add_world_argument(Flags& flags, std::string& world) {
    flags.text("WORLD", "", world, "A YAML file, its folder, or the name of an example.").is_required = world.empty();
}

Flag& add_limit_flag(Flags& flags, std::string name, uint64_t& limit, std::string help) {
    Flag& flag = flags.count(std::move(name), limit, std::move(help), 1);
    flag.heading = "Limits";
    return flag;
}

const Flag& add_limit_flags(Flags& flags, Limits& limits) {
    add_limit_flag(flags, "--max-file-bytes", limits.file_bytes, "Size of one file.");
    add_limit_flag(flags, "--max-map-tiles", limits.map_tiles, "Tiles in a map.");
    add_limit_flag(flags, "--max-include-depth", limits.include_depth, "Includes within includes.");
    add_limit_flag(flags, "--max-nesting-depth", limits.nesting_depth, "Levels of nesting in a file.");
    add_limit_flag(flags, "--max-alias-nodes", limits.alias_nodes, "YAML nodes that aliases expand to.");
    add_limit_flag(flags, "--max-expression-length", limits.expression_length, "Characters in an expression.");
    add_limit_flag(flags, "--max-entities", limits.entities, "Entities in the world at once.");
    return add_limit_flag(flags, "--max-mind-bytes", limits.mind_bytes, "Memory for all minds, when full.");
}

void add_threads_flag(Flags& flags, int& threads) {
    constexpr int max_threads = 1024;
    threads = usable_cores();
    flags.count("--threads", threads, "Threads for the simulation; results are the same with any number.", 1,
                max_threads);
}

void add_seed_flag(Flags& flags, std::optional<uint64_t>& seed) {
    flags.custom("--seed", "N", "Use this seed in place of the world's.", [&seed](const std::string& value) {
        seed = parse_count(value, 0, std::numeric_limits<uint64_t>::max());
    });
}

void add_audience_flag(Flags& flags, std::string& audience, std::string help) {
    flags.custom("--audience", "NAME", std::move(help), [&audience](const std::string& value) {
        if (escaped(value) != value) throw UsageError("expected a name in plain text");
        audience = value;
    });
}

void add_lookup_flag(Flags& flags, Lookup& by) {
    flags.custom("--by", "WORD", "What ENTITY is: id, spawn or player. Needed when it could be more than one.",
                 [&by](const std::string& value) {
                     if (value == "id")
                         by = Lookup::id;
                     else if (value == "spawn")
                         by = Lookup::spawn;
                     else if (value == "player")
                         by = Lookup::player;
                     else
                         throw UsageError("expected id, spawn or player");
                 });
}

void add_json_flag(Flags& flags, bool& json) { flags.toggle("--json", json, "Print the result as JSON."); }

}  // namespace hearsay::cli
