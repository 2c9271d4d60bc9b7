#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/check_map.hpp"
#include "cli/check_mesh.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_flags.hpp"
#include "cli/world_source.hpp"
#include "core/text/user_text.hpp"
#include "sim/simulation.hpp"

namespace hearsay::cli {
namespace {

struct Findings {
    std::vector<Diagnostic> diagnostics;
    SimGauges gauges;
    std::shared_ptr<const Level> level;  ///< Null when the world did not load.

    uint64_t count(Severity severity) const { return std::ranges::count(diagnostics, severity, &Diagnostic::severity); }
};

Findings examine_world(const std::string& world, const Limits& limits) {
    Findings findings;
    Files files(limits);
    try {
        const WorldSource source = locate_world(world);
        files = source.files(limits);
        const WorldAsset asset = load_asset(source.path, files);
        findings.diagnostics = asset.warnings;
        findings.level = asset.level;
        // Some faults show only when everyone is given a place.
        findings.gauges = Simulation(asset, {}).gauges();
    } catch (const InputError& error) {
        findings.diagnostics.insert(findings.diagnostics.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
    files.quote(findings.diagnostics);
    return findings;
}

void print_findings_json(const Findings& findings) {
    Json diagnostics = Json::array();
    for (const Diagnostic& found : findings.diagnostics) {
        diagnostics.push_back({{"severity", found.severity == Severity::error ? "error" : "warning"},
                               {"file", found.where.file},
                               {"line", found.where.line},
                               {"column", found.where.column},
                               {"message", found.message}});
    }
    print_json({{"errors", findings.count(Severity::error)},
                {"warnings", findings.count(Severity::warning)},
                {"entities", findings.gauges.entities},
                {"agents", findings.gauges.agents},
                {"diagnostics", diagnostics}});
}

void print_findings_text(const std::string& world, const Findings& findings) {
    const uint64_t errors = findings.count(Severity::error);
    std::cout << escaped(world) << ": " << counted(errors, "error") << ", "
              << counted(findings.count(Severity::warning), "warning");
    if (errors == 0) {
        std::cout << "; starts with " << counted(findings.gauges.entities, "entity", "entities") << ", "
                  << counted(findings.gauges.agents, "agent") << " among them";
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
    check_mesh_flags(world, mesh);
    if (is_map_file(world)) return check_map({.file = world, .mesh = mesh}, limits, json, strict, png);

    const Findings findings = examine_world(world, limits);
    print_diagnostics(findings.diagnostics);
    if (!png.empty() && findings.level) write_map_png(*findings.level, png);
    if (json) {
        print_findings_json(findings);
    } else {
        print_findings_text(world, findings);
    }
    const bool failed = findings.count(Severity::error) > 0 || (strict && !findings.diagnostics.empty());
    return failed ? exit_failed : exit_ok;
}

}  // namespace hearsay::cli
