#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/commands/check_map.hpp"
#include "cli/commands/check_mesh.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/output.hpp"
#include "cli/world_source.hpp"
#include "core/text/user_text.hpp"
#include "sim/simulation.hpp"

namespace hearsay::cli {
namespace {

struct CheckResult {
    std::vector<Diagnostic> diagnostics;
    SimGauges gauges;
    std::shared_ptr<const Level> level;  ///< Null when the world did not load.

    uint64_t count(Severity severity) const { return std::ranges::count(diagnostics, severity, &Diagnostic::severity); }
};

CheckResult examine_world(const std::string& world, const Limits& limits) {
    CheckResult check_result;
    Files files(limits);
    try {
        const WorldSource source = locate_world(world);
        files = source.files(limits);
        const WorldAsset asset = load_asset(source.path, files);
        check_result.diagnostics = asset.warnings;
        check_result.level = asset.level;
        // Some errors show only when the entities are spawned.
        check_result.gauges = Simulation(asset, {}).gauges();
    } catch (const InputError& error) {
        check_result.diagnostics.insert(check_result.diagnostics.end(), error.diagnostics().begin(),
                                        error.diagnostics().end());
    }
    files.quote(check_result.diagnostics);
    return check_result;
}

void print_check_json(const CheckResult& check_result) {
    Json diagnostics = Json::array();
    for (const Diagnostic& found : check_result.diagnostics) {
        diagnostics.push_back({{"severity", found.severity == Severity::error ? "error" : "warning"},
                               {"file", found.where.file},
                               {"line", found.where.line},
                               {"column", found.where.column},
                               {"message", found.message}});
    }
    print_json({{"errors", check_result.count(Severity::error)},
                {"warnings", check_result.count(Severity::warning)},
                {"entities", check_result.gauges.entities},
                {"agents", check_result.gauges.agents},
                {"diagnostics", diagnostics}});
}

void print_check_text(const std::string& world, const CheckResult& check_result) {
    const uint64_t errors = check_result.count(Severity::error);
    std::cout << escaped(world) << ": " << counted(errors, "error") << ", "
              << counted(check_result.count(Severity::warning), "warning");
    if (errors == 0) {
        std::cout << "; starts with " << counted(check_result.gauges.entities, "entity", "entities") << ", "
                  << counted(check_result.gauges.agents, "agent") << " among them";
    }
    std::cout << '\n';
}

}  // namespace

int check_command(Flags& flags) {
    std::string world;
    std::string png;
    bool strict = false;
    bool json = false;
    MeshSettings mesh;
    Limits limits;
    flags.text("WORLD", "", world, "A YAML file, its folder, the name of an example, or a map file.").required();
    flags.toggle("--strict", strict, "Fail on a warning too.");
    flags.text("--png", "FILE", png, "Also draw the map, as it was understood.");
    add_mesh_flags(flags, mesh);
    add_json_flag(flags, json);
    add_limit_flags(flags, limits);
    flags.parse();
    const MapFormat format = format_of_argument(world, limits);
    check_mesh_flags(format, mesh);
    if (format == MapFormat::heightmap) return check_heightmap(world, limits, json, png);
    if (format != MapFormat::unknown) return check_map(source_of_map(world, format, mesh), limits, json, strict, png);

    const CheckResult check_result = examine_world(world, limits);
    print_diagnostics(check_result.diagnostics);
    if (!png.empty() && check_result.level) write_map_png(*check_result.level, png);
    if (json) {
        print_check_json(check_result);
    } else {
        print_check_text(world, check_result);
    }
    const bool failed = check_result.count(Severity::error) > 0 || (strict && !check_result.diagnostics.empty());
    return failed ? exit_failed : exit_ok;
}

}  // namespace hearsay::cli
