#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/commands.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/junit.hpp"
#include "cli/output/output.hpp"
#include "cli/world_source.hpp"
#include "core/text/user_text.hpp"
#include "rules/loader.hpp"
#include "scenario/scenario.hpp"

namespace hearsay::cli {
namespace {

/// A file named explicitly is always included, so that a missing `expect` is reported.
std::vector<WorldSource> scenarios_in(const std::string& file_or_folder, const Limits& limits) {
    const std::optional<std::vector<WorldSource>> files_under = yaml_files_under(file_or_folder);
    if (!files_under) return {locate_world(file_or_folder)};
    std::vector<WorldSource> scenarios;
    for (const WorldSource& source : *files_under) {
        Files files = source.files(limits);
        if (is_scenario_file(source.path, files)) scenarios.push_back(source);
    }
    if (scenarios.empty()) throw InputError({file_or_folder}, "there is no scenario here: no YAML file has 'expect'");
    return scenarios;
}

/// Prints each warning once, since many scenarios include the same rules.
void print_new_warnings(const WorldAsset& asset, std::set<std::string>& printed) {
    for (const Diagnostic& warning : asset.warnings)
        if (printed.insert(describe(warning)).second) print_diagnostics({&warning, 1});
}

TestResult try_scenario(const WorldSource& source, const Limits& limits, const SimulationOptions& options,
                        std::set<std::string>& warned_of) {
    const auto start = std::chrono::steady_clock::now();
    TestResult result{source.path};
    Files files = source.files(limits);
    try {
        const WorldAsset asset = load_asset(source.path, files);
        if (asset.rules->expectations.empty())
            throw InputError({source.path}, "this world expects nothing, so it is not a scenario; add 'expect'");
        print_new_warnings(asset, warned_of);
        result.failures = run_scenario(asset, files, options).failures;
    } catch (const InputError& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) result.failures.push_back(describe(diagnostic));
    }
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

void print_test_result(std::ostream& out, const TestResult& result) {
    out << (result.failures.empty() ? "pass  " : "FAIL  ") << escaped(result.file) << '\n';
    for (const std::string& failure : result.failures) out << failure << (failure.ends_with('\n') ? "\n" : "\n\n");
    out.flush();
}

void check_report_is_writable(const std::ofstream& report, const std::string& path) {
    if (!report) throw InputError({path}, "cannot write this file: " + std::generic_category().message(errno));
}

}  // namespace

int test_command(Flags& flags) {
    std::vector<std::string> paths;
    SimulationOptions options;
    std::string junit_path;
    bool json = false;
    Limits limits;
    flags.list("SCENARIOS", "", paths, "Files, folders to search, or the names of examples.").required();
    add_seed_flag(flags, options.seed);
    add_threads_flag(flags, options.threads);
    flags.text("--junit", "FILE", junit_path, "Also write the results as JUnit XML.");
    add_json_flag(flags, json);
    add_limit_flags(flags, limits);
    flags.parse();
    // Guard against `--junit *.yaml`, which would overwrite a scenario.
    if (has_yaml_extension(junit_path)) throw UsageError("--junit names the report to write, not a YAML file");

    std::vector<WorldSource> scenarios;
    for (const std::string& file_or_folder : paths)
        std::ranges::move(scenarios_in(file_or_folder, limits), std::back_inserter(scenarios));
    std::ofstream junit;
    if (!junit_path.empty()) junit.open(junit_path);
    check_report_is_writable(junit, junit_path);

    std::vector<TestResult> results;
    std::set<std::string> warned_of;
    Json failures = Json::array();
    for (const WorldSource& scenario : scenarios) {
        const TestResult& result = results.emplace_back(try_scenario(scenario, limits, options, warned_of));
        if (!result.failures.empty()) failures.push_back({{"file", result.file}, {"messages", result.failures}});
        if (!json || !result.failures.empty()) print_test_result(json ? std::cerr : std::cout, result);
    }

    const size_t passed = results.size() - failures.size();
    if (json) {
        print_json({{"passed", passed}, {"failed", failures.size()}, {"failures", failures}});
    } else {
        std::cout << passed << " passed, " << failures.size() << " failed\n";
    }
    if (junit.is_open()) {
        write_junit(junit, results);
        junit.close();
        check_report_is_writable(junit, junit_path);
    }
    return failures.empty() ? exit_ok : exit_failed;
}

}  // namespace hearsay::cli
