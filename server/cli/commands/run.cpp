#include <algorithm>
#include <chrono>
#include <ctime>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/control_groups.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/flags/store_flags.hpp"
#include "cli/output/logging.hpp"
#include "cli/output/output.hpp"
#include "cli/output/profile_report.hpp"
#include "cli/output/run_report.hpp"
#include "cli/signals.hpp"
#include "cli/world_source.hpp"
#include "core/simd/instruction_sets.hpp"
#include "scenario/scenario.hpp"
#include "store/recorder.hpp"

namespace hearsay::cli {
namespace {

using Clock = std::chrono::steady_clock;

struct RunPlan {
    uint32_t ticks = 0;
    bool profiles = false;
};

int64_t nanoseconds_now() { return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count(); }

/// `recorder` is null for a world that is not saved.
RunReport run_ticks(Simulation& simulation, store::Recorder* recorder, const Files& files, const RunPlan& plan) {
    RunReport report;
    if (plan.profiles) start_profile(simulation, nanoseconds_now);
    report.note_start(simulation);
    Progress progress("ticks", plan.ticks);
    const std::clock_t cpu_start = std::clock();
    for (uint64_t done = 0; done < plan.ticks && !is_stop_requested(); ++done) {
        const Clock::time_point start = Clock::now();
        std::vector<Diagnostic> refused = run_script(simulation);
        simulation.tick();
        if (recorder != nullptr) {
            recorder->note_tick();
            recorder->update();
            if (!recorder->fault().empty()) recorder->make_durable();
        }
        const std::chrono::duration<double> spent = Clock::now() - start;
        report.wall_seconds += spent.count();
        report.tick_ms.push_back(static_cast<float>(spent.count() * 1000));
        report.note_tick(simulation);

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
    report.gauges = simulation.gauges();
    report.counters = simulation.counters();
    report.associations = simulation.associations_held();
    report.state_hash = simulation.state_hash();
    if (plan.profiles) quote_effects(report.profile.emplace(profile_of(simulation)), files);
    return report;
}

RunReport run_and_save(const WorldAsset& asset, const SimulationOptions& options, store::StoreOptions saving,
                       const Files& files, const RunPlan& plan) {
    saving.log = [](store::LogLevel level, const std::string& line) {
        print_problem("hearsay run: " + line, level != store::LogLevel::error);
    };
    survive_file_size_limit();
    store::Recorder recorder(asset, options, std::move(saving));
    catch_stop_signals();
    recorder.simulation().reset_counters();  // The report is of this run, not of the ticks that were recovered.
    RunReport report = run_ticks(recorder.simulation(), &recorder, files, plan);
    recorder.close();
    return report;
}

}  // namespace

int run_command(Flags& flags) {
    std::string world;
    RunPlan plan;
    SimulationOptions options;
    bool no_simd = false;
    bool json = false;
    Limits limits{.mind_bytes = default_mind_bytes()};
    store::StoreOptions saving;
    add_world_argument(flags, world);
    flags.count("--ticks", plan.ticks, "How many ticks to simulate. Most worlds have 20 a second.").required();
    add_threads_flag(flags, options.threads);
    add_seed_flag(flags, options.seed);
    flags.toggle("--no-simd", no_simd, "Use no vector instructions; the result is the same.");
    flags.toggle("--profile", plan.profiles, "Report what the rules cost, by kind, option and effect.");
    add_json_flag(flags, json);
    add_store_flags(flags, saving);
    const Flag& mind_limit = add_limit_flags(flags, limits);
    flags.parse();
    settle_mind_limit(mind_limit, saving, limits);

    if (no_simd) use_instruction_set(instruction_sets().back());
    const WorldSource source = locate_world(world);
    Files files = source.files(limits, options.threads);
    WorldAsset asset = load_asset(source.path, files);
    print_diagnostics(asset.warnings);

    RunReport report;
    if (saving.folder.empty()) {
        Simulation simulation(std::move(asset), options);
        report = run_ticks(simulation, nullptr, files, plan);
    } else {
        report = run_and_save(asset, options, saving, files, plan);
    }
    if (json) {
        print_report_json(report);
    } else {
        print_report_text(report);
    }
    return exit_ok;
}

}  // namespace hearsay::cli
