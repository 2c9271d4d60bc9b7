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
std::optional<std::vector<MapObject>> load_map(const WorldFiles& world, const MapReader& read_map,
                                               RulesBuilder& builder) {
    const Value map = world.single("map");
    if (!map) world.root().required("map");
    if (!read_map_source(map, builder)) return std::nullopt;
    assign_body_sizes(builder);
    try {
        return read_map(builder.rules.map);
    } catch (const InputError& failure) {
        builder.sink.add(failure);
        return std::nullopt;
    }
}

/// Gives the map's objects.
std::vector<MapObject> read_world(const WorldFiles& world, const MapReader& read_map, RulesBuilder& builder) {
    read_settings(world, builder);
    const std::vector<Value> stats = declare_stats(world, builder);
    read_concepts(world, builder);
    declare_builtin_actions(std::span(builtin_actions).first(reserved_action_count), builder);
    PendingSections bodies = declare_activities(world, builder);
    bodies.kinds = declare_kinds(world, builder);
    read_renames(world, builder);
    builder.rules.every = declare_felt_effects("every", bodies.kinds, builder);
    builder.rules.on_touch = declare_felt_effects("on_touch", bodies.kinds, builder);
    declare_builtin_actions(std::span(builtin_actions).subspan(reserved_action_count), builder);
    declare_terrains(world.single("map"), builder);
    builder.names = SymbolTable(builder.rules);

    read_stat_bounds(stats, builder);
    read_actions(bodies.actions, builder);
    read_options(world, bodies.options, builder);
    read_tasks(bodies.tasks, builder);
    read_kinds(bodies.kinds, builder);
    read_players(world.single("players"), builder);
    read_portals(world, builder);

    auto objects = load_map(world, read_map, builder);
    read_spawns(world, objects ? std::span(*objects) : std::span<const MapObject>(), builder);
    // Without the map file's objects, their names would all seem misspelt.
    if (objects || (builder.rules.map.file.empty() && builder.rules.map.parts.empty())) read_scenario(world, builder);
    return std::move(objects).value_or(std::vector<MapObject>{});
}

void check_world(RulesBuilder& builder) {
    check_population(builder);
    check_behavior_nesting(builder);
    check_criteria(builder);
    builder.sink.stop_on_errors();
    check_options_fit(builder);
    builder.sink.stop_on_errors();
    mark_projectiles(builder);
    mark_motion_reads(builder.rules);
    add_design_warnings(builder);
}

}  // namespace
}  // namespace loading

LoadedRules load_rules(const std::string& path, Files& files, const MapReader& read_map) {
    try {
        loading::RulesBuilder builder(files.limits());
        const loading::WorldFiles world(path, files, builder.documents, builder.sink);
        const std::vector<MapObject> objects = loading::read_world(world, read_map, builder);
        loading::check_world(builder);
        LoadedRules loaded{std::move(builder.rules), builder.sink.warnings(), loading::digest_world(world),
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
        loading::DiagnosticSink sink;
        loading::YamlDocuments documents;
        const loading::YamlNode* top = documents.parse(path, files.text(path), files.limits(), sink);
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
    const loading::SymbolTable names(rules);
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
