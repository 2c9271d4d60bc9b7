#include "sim/blueprint.hpp"

#include <algorithm>

#include "rules/loader.hpp"
#include "sim/level_checks.hpp"
#include "steering/net_file.hpp"

namespace hearsay {
namespace {

Blueprint load_unquoted(const std::string& path, Files& files, MapReading reading) {
    std::shared_ptr<const Level> level;
    LoadedRules loaded = load_rules(path, files, [&](const MapSource& source) {
        level = std::make_shared<const Level>(load_level(source, files, reading));
        return level->objects;
    });
    std::ranges::move(fit_rules_to_terrain(loaded.rules, *level), std::back_inserter(loaded.warnings));

    std::vector<float> radii;
    for (const Kind& kind : loaded.rules.kinds)
        if (kind.speed > 0) radii.push_back(kind.radius_m);
    loaded.warnings.insert(loaded.warnings.end(), level->warnings.begin(), level->warnings.end());
    return {std::make_shared<const Rulebook>(std::move(loaded.rules)),
            level,
            std::make_shared<const PathFinder>(level->terrain, radii),
            files.limits(),
            std::move(loaded.warnings),
            path,
            std::move(loaded.digests),
            std::move(loaded.future_digests)};
}

void load_nets(Blueprint& blueprint, Files& files) {
    for (const Kind& kind : blueprint.rules->kinds) {
        if (!has_net(kind)) continue;
        const SteeringNets nets = read_net_file(kind, files);
        blueprint.digests["nets of " + kind.name] = digest_of(nets);
        blueprint.pilots[blueprint.rules->kinds.id_of(kind)] = std::make_shared<NetPilot>(nets);
    }
}

Blueprint load_quoted(const std::string& path, Files& files, bool with_nets, MapReading reading) {
    try {
        Blueprint blueprint = load_unquoted(path, files, reading);
        blueprint.pilots.rows.resize(blueprint.rules->kinds.size());
        if (with_nets) load_nets(blueprint, files);
        files.quote(blueprint.warnings);
        blueprint.files = std::make_shared<const FileContents>(files.read());
        return blueprint;
    } catch (const InputError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        files.quote(diagnostics);
        throw InputError(std::move(diagnostics));
    }
}

}  // namespace

Blueprint load_blueprint(const std::string& path, Files& files, MapReading reading) {
    return load_quoted(path, files, true, reading);
}
Blueprint load_blueprint_without_nets(const std::string& path, Files& files) {
    return load_quoted(path, files, false, MapReading::full);
}

}  // namespace hearsay
