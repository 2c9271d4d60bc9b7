#include "rules/loader.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"
#include "core/text/user_text.hpp"
#include "rules/checks/checks.hpp"
#include "rules/language/literals.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay {
namespace loading {
namespace {

/// Nothing when the map cannot be loaded.
std::optional<std::vector<MapObject>> load_map(const WorldFiles& world, const MapReader& read_map, Draft& draft) {
    const Value map = world.single("map");
    if (!map) world.root().required("map");
    if (!read_map_source(map, draft)) return std::nullopt;
    try {
        return read_map(draft.rules.map);
    } catch (const InputError& failure) {
        draft.findings.add(failure);
        return std::nullopt;
    }
}

/// Gives the map's objects.
std::vector<MapObject> read_world(const WorldFiles& world, const MapReader& read_map, Draft& draft) {
    read_settings(world, draft);
    const std::vector<Value> stats = declare_stats(world, draft);
    read_concepts(world, draft);
    Bodies bodies = declare_doings(world, draft);
    bodies.kinds = declare_kinds(world, draft);
    read_renames(world, draft);
    declare_every(bodies.kinds, draft);
    draft.names = Vocabulary(draft.rules);

    read_stat_bounds(stats, draft);
    read_actions(bodies.actions, draft);
    read_options(world, bodies.options, draft);
    read_tasks(bodies.tasks, draft);
    read_kinds(bodies.kinds, draft);
    read_players(world.single("players"), draft);
    read_portals(world, draft);

    auto objects = load_map(world, read_map, draft);
    read_spawns(world, objects ? std::span(*objects) : std::span<const MapObject>(), draft);
    // Without the map file's objects, their names would all seem misspelt.
    if (objects || draft.rules.map.file.empty()) read_scenario(world, draft);
    return std::move(objects).value_or(std::vector<MapObject>{});
}

void check_world(Draft& draft) {
    check_population(draft);
    check_behavior_nesting(draft);
    check_criteria(draft);
    draft.findings.stop_on_errors();
    check_options_fit(draft);
    draft.findings.stop_on_errors();
    warn_designer(draft);
}

}  // namespace
}  // namespace loading

LoadedRules load_rules(const std::string& path, Files& files, const MapReader& read_map) {
    try {
        loading::Draft draft(files.limits());
        const loading::WorldFiles world(path, files, draft.forest, draft.findings);
        const std::vector<MapObject> objects = loading::read_world(world, read_map, draft);
        loading::check_world(draft);
        LoadedRules loaded{std::move(draft.rules), draft.findings.warnings(), loading::digest_world(world),
                           loading::digest_future(world, objects)};
        loading::digest_routes(loaded.rules, loaded.digests);
        files.quote(loaded.warnings);
        return loaded;
    } catch (const InputError& failure) {
        std::vector<Diagnostic> errors = failure.diagnostics();
        files.quote(errors);
        throw InputError(std::move(errors));
    }
}

bool is_scenario_file(const std::string& path, Files& files) {
    try {
        loading::Findings findings;
        loading::YamlForest forest;
        const loading::YamlNode* top = forest.parse(path, files.text(path), files.limits(), findings);
        if (top == nullptr) return true;
        if (top->type != loading::YamlNode::Type::mapping) return top->type == loading::YamlNode::Type::scalar;
        // A misspelt `expect` must fail, and not be skipped.
        const std::vector<std::string> expect{"expect"};
        return std::ranges::any_of(top->entries, [&](const loading::YamlEntry& entry) {
            return entry.key->text.starts_with("expect") || !suggestion(entry.key->text, expect).empty();
        });
    } catch (const InputError&) {
        return true;
    }
}

Effects compile_effects(std::span<const std::string> lines, const Rulebook& rules, const Limits& limits) {
    const loading::Vocabulary names(rules);
    Effects effects;
    for (const std::string& line : lines) {
        try {
            loading::Compiler compiler(line, {rules, names, limits}, loading::scopes::typed_effects,
                                       RandomKey(effects.size()).bits());
            effects.push_back(compiler.whole_effect());
        } catch (const loading::ExpressionError& error) {
            const std::string_view text = line;
            const Location where{.file = "effects",
                                 .line = static_cast<int>(effects.size()) + 1,
                                 .column = character_count(text.substr(0, error.from)) + 1,
                                 .length = character_count(text.substr(error.from, error.to - error.from))};
            throw InputError({Diagnostic{.where = where, .message = error.what(), .source_line = line}});
        }
    }
    return effects;
}

std::optional<double> parse_seconds(std::string_view text) { return loading::parse_time(text); }

}  // namespace hearsay
