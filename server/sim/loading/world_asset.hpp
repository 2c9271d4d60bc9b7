#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "rules/digests.hpp"
#include "rules/rulebook.hpp"
#include "space/level.hpp"
#include "space/pathfinding/path_finder.hpp"

namespace hearsay {

struct CompiledRules;
class SteeringPolicy;

/// A world's files, loaded and checked against each other: all that a Simulation needs, and none of its state.
/// Its parts are immutable and shared, so a copy is cheap, and any number of worlds and threads may use one.
struct WorldAsset {
    std::shared_ptr<const Rulebook> rules;
    std::shared_ptr<const CompiledRules> compiled;
    std::shared_ptr<const Level> level;
    std::shared_ptr<const PathFinder> paths;
    Limits limits;
    std::vector<Diagnostic> warnings;
    std::string path;  ///< Of the root file.
    std::shared_ptr<const Digests> digests;
    std::shared_ptr<const Digests> future_digests;  ///< Of what affects only later spawns and script lines.
    Table<KindId, std::shared_ptr<const SteeringPolicy>> policies;  ///< Null for a kind that does not steer.
    std::shared_ptr<const FileContents> files;                      ///< All that it was loaded from.
};

/// Throws InputError, with source lines quoted. Touches no Simulation, so it can run beside a tick.
WorldAsset load_asset(const std::string& path, Files& files, MapReading reading = MapReading::full);

/// For training, which has yet to write the net files.
WorldAsset load_asset_without_nets(const std::string& path, Files& files);

}  // namespace hearsay
