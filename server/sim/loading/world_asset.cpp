#include "sim/loading/world_asset.hpp"

#include <algorithm>

#include "core/math/float_mode.hpp"
#include "rules/loader.hpp"
#include "sim/loading/compiled_rules.hpp"
#include "sim/loading/level_checks.hpp"
#include "steering/net_file.hpp"
#include "world/dynamic_obstacles.hpp"

namespace hearsay {
namespace {

WorldAsset load_unquoted(const std::string& path, Files& files, MapReading reading) {
    std::shared_ptr<const Level> level;
    LoadedRules loaded = load_rules(path, files, [&](const MapSource& source) {
        level = std::make_shared<const Level>(load_level(source, files, reading));
        return level->objects;
    });
    std::ranges::move(fit_rules_to_terrain(loaded.rules, *level), std::back_inserter(loaded.warnings));

    // A world whose blockers change its paths has a path finder of its own.
    const auto paths = can_wall_tiles(loaded.rules)
                           ? std::make_shared<const PathFinder>(level->terrain, std::span<const float>())
                           : std::make_shared<const PathFinder>(level->terrain, walker_radii(loaded.rules),
                                                                walker_radii_in_views(loaded.rules));
    loaded.warnings.insert(loaded.warnings.end(), level->warnings.begin(), level->warnings.end());
    const auto rules = std::make_shared<const Rulebook>(std::move(loaded.rules));
    return {rules,
            std::make_shared<const CompiledRules>(*rules),
            level,
            paths,
            files.limits(),
            std::move(loaded.warnings),
            path,
            std::make_shared<const Digests>(std::move(loaded.digests)),
            std::make_shared<const Digests>(std::move(loaded.future_digests))};
}

void load_nets(WorldAsset& asset, Files& files) {
    Digests digests = *asset.digests;
    for (const Kind& kind : asset.rules->kinds) {
        if (!has_net(kind)) continue;
        const SteeringNets nets = read_net_file(kind, files);
        digests["nets of " + kind.name] = digest_of(nets);
        asset.policies[asset.rules->kinds.id_of(kind)] = std::make_shared<NetPolicy>(nets);
    }
    asset.digests = std::make_shared<const Digests>(std::move(digests));
}

WorldAsset load_quoted(const std::string& path, Files& files, bool with_nets, MapReading reading) {
    const FloatModeGuard float_mode;
    try {
        WorldAsset asset = load_unquoted(path, files, reading);
        asset.policies.rows.resize(asset.rules->kinds.size());
        if (with_nets) load_nets(asset, files);
        files.quote(asset.warnings);
        asset.files = std::make_shared<const FileContents>(files.read());
        return asset;
    } catch (const InputError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        files.quote(diagnostics);
        throw InputError(std::move(diagnostics));
    }
}

}  // namespace

WorldAsset load_asset(const std::string& path, Files& files, MapReading reading) {
    return load_quoted(path, files, true, reading);
}
WorldAsset load_asset_without_nets(const std::string& path, Files& files) {
    return load_quoted(path, files, false, MapReading::full);
}

}  // namespace hearsay
