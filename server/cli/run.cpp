#include <algorithm>
#include <chrono>
#include <ctime>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/run_report.hpp"
#include "cli/shared_flags.hpp"
#include "cli/world_source.hpp"
#include "core/simd.hpp"
#include "scenario/scenario.hpp"

namespace hearsay::cli {
namespace {

RunReport run_ticks(Simulation& simulation, const Files& files, uint64_t ticks) {
    using Clock = std::chrono::steady_clock;
    RunReport report;
    Progress progress("ticks", ticks);
    const std::clock_t cpu_start = std::clock();
    for (uint64_t done = 0; done < ticks; ++done) {
        const Clock::time_point start = Clock::now();
        std::vector<Diagnostic> refused = run_script(simulation);
        simulation.tick();
        const std::chrono::duration<double> spent = Clock::now() - start;
        report.wall_seconds += spent.count();
        report.tick_ms.push_back(static_cast<float>(spent.count() * 1000));

        if (!refused.empty()) {
            progress.clear();
            files.quote(refused);
            print_diagnostics(refused);
        }
        progress.show(done + 1);
    }
    report.cpu_seconds = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
    std::ranges::sort(report.tick_ms);

    report.ticks = simulation.scene().tick;
    report.tick_rate = simulation.rules().tick_rate;
    report.census = simulation.census();
    report.tally = simulation.tally();
    report.associations = simulation.associations_held();
    report.state_hash = simulation.state_hash();
    return report;
}

}  // namespace

int run_command(Flags& flags) {
    std::string world;
    uint32_t ticks = 0;
    SimulationOptions options;
    bool no_simd = false;
    bool json = false;
    Limits limits;
    add_world_argument(flags, world);
    flags.count("--ticks", ticks, "How many ticks to simulate. Most worlds have 20 a second.").required();
    add_threads_flag(flags, options.threads);
    add_seed_flag(flags, options.seed);
    flags.toggle("--no-simd", no_simd, "Use no vector instructions; the result is the same.");
    add_json_flag(flags, json);
    add_limit_flags(flags, limits);
    flags.parse();

    if (no_simd) use_instruction_set(instruction_sets().back());
    const WorldSource source = locate_world(world);
    Files files = source.files(limits);
    Blueprint blueprint = load_blueprint(source.path, files);
    print_diagnostics(blueprint.warnings);
    Simulation simulation(std::move(blueprint), options);

    const RunReport report = run_ticks(simulation, files, ticks);
    if (json) {
        print_report_json(report);
    } else {
        print_report_text(report);
    }
    return exit_ok;
}

}  // namespace hearsay::cli
