#include "rules/sections/keys.hpp"

#include <algorithm>
#include <stdexcept>

namespace hearsay::loading {

std::span<const KeySet> key_sets() {
    // clang-format off
    static const std::vector<KeySet> sets{
        {"world", {"format", "include", "seed", "tick_rate", "day_length", "start_hour", "detail", "map", "stats",
                   "concepts", "actions", "considerations", "behaviors", "tasks", "kinds", "spawn", "players",
                   "portals", "script", "expect"}},
        {"included_table", {"file", "as"}},
        {"detail", {"near", "far_rate"}},
        {"map", {"file", "size", "rows", "tile_size", "terrain", "low", "solid", "up", "scale", "walker",
                 "mirror", "navmesh", "links", "parts"}},
        {"part", {"file", "heightmap", "size", "height", "at", "facing", "scale", "up", "mirror"}},
        {"link", {"from", "to", "type", "time", "both_ways"}},
        {"walker", {"radius", "height", "eye", "climb", "slope", "cell"}},
        {"solid", {"layers", "low_layers", "except", "infer", "properties"}},
        {"stat", {"min", "max", "visible", "was"}},
        {"concept", {"strength", "half_life", "spreads", "adds", "was"}},
        {"action", {"range", "duration", "cooldown", "noise", "if", "effects", "aim", "while_moving", "external",
                    "timeout", "client"}},
        {"effect_group", {"if", "each", "within", "around", "angle", "effects", "one_of"}},
        {"outcome", {"weight", "if", "effects"}},
        {"consideration", {"input", "range", "curve", "cache"}},
        {"curve", {"type", "slope", "power", "shift_x", "shift_y", "points"}},
        {"option", {"do", "target", "to", "if", "weight", "consider", "commit", "timeout", "cooldown", "sight", "pick",
                    "within", "pace", "until", "wait"}},
        {"position_query", {"around", "within", "if", "consider"}},
        {"kind", {"extends", "tags", "radius", "height", "speed", "stats", "drift", "dies_when", "on_touch", "on_death",
                  "lifetime", "sight", "memory", "think_rate", "detail", "far_think", "criteria", "synthesis", "told",
                  "hidden_when", "appears_as", "behavior", "secondary", "replace", "known", "portable", "use_time",
                  "stand_at", "on_use", "spots", "tasks", "rays", "steering", "travels", "avoids", "solid", "size",
                  "blocks", "every", "attached", "client", "was"}},
        {"disguise", {"if", "kind"}},
        {"avoided", {"radius", "cost"}},
        {"every", {"time", "effects"}},
        {"sight", {"range", "angle", "notices", "attention", "forget", "trails", "merge", "gain"}},
        {"memory", {"sightings", "associations", "common", "forget_removed"}},
        {"far_think", {"beyond", "rate"}},
        {"criterion", {"if", "cache"}},
        {"synthesis_rule", {"if", "remember", "strength", "about"}},
        {"spot", {"role", "at", "prop", "prop_at", "prepare"}},
        {"rays", {"fov", "offset", "count", "range"}},
        {"steering", {"net", "turn_rate", "acceleration", "food", "avoid", "predator"}},
        {"task", {"role", "type", "duration", "steps", "effects", "then", "items"}},
        {"step", {"at", "duration"}},
        {"spawn", {"kind", "count", "at", "area", "facing", "name", "stats", "respawn", "route"}},
        {"players", {"kind", "at", "area", "can", "respawn", "reset"}},
        {"portal", {"area", "zone", "at"}},
        {"script_line", {"at", "as", "do", "target", "to", "effects"}},
        {"expectation", {"at", "by", "during", "as", "that"}},
    };
    // clang-format on
    return sets;
}

const KeySet& keys_of(std::string_view name) {
    const std::span<const KeySet> sets = key_sets();
    const auto found = std::ranges::find(sets, name, &KeySet::name);
    if (found == sets.end()) throw std::logic_error("no key set is named " + std::string(name));
    return *found;
}

}  // namespace hearsay::loading
