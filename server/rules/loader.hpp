#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/map_object.hpp"
#include "rules/digests.hpp"
#include "rules/rulebook.hpp"

namespace hearsay {

/// Loads the map for the loader, which needs its objects' names before it compiles a script. May throw InputError.
using MapReader = std::function<std::vector<MapObject>(const MapSource&)>;

struct LoadedRules {
    Rulebook rules;
    std::vector<Diagnostic> warnings;
    Digests digests, future_digests;
};

/// Throws InputError with every error found.
LoadedRules load_rules(const std::string& path, Files& files, const MapReader& read_map);

/// Whether the file has `expect` at its top level. True also for one too broken to tell, so that its error is shown.
bool is_scenario_file(const std::string& path, Files& files);

/// Effects typed at run time, with `me`, `target` and spawn names in scope. Throws InputError.
Effects compile_effects(std::span<const std::string> lines, const Rulebook& rules, const Limits& limits);

/// `250ms`, `5s`, `2min`, `1h` or a bare number, as seconds.
std::optional<double> parse_seconds(std::string_view text);

}  // namespace hearsay
