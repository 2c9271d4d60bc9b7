#include <filesystem>
#include <fstream>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/output.hpp"
#include "cli/world_source.hpp"
#include "core/text/user_text.hpp"
#include "steering/net_file.hpp"
#include "training/chart.hpp"
#include "training/evaluation_text.hpp"

namespace hearsay::cli {
namespace {

struct TrainRequest {
    std::string world, kind, out, picture;
    bool evaluate = false;
    training::TrainingConfig config;
    training::EvaluationConfig trials;
    Limits limits;
};

TrainRequest parse_train_flags(Flags& flags) {
    TrainRequest request;
    training::TrainingConfig& config = request.config;
    add_world_argument(flags, request.world);
    flags.text("--kind", "KIND", request.kind, "The kind that learns.").required();
    flags.text("--out", "FILE", request.out, "Train from nothing, and write the nets here.");
    flags.text("--picture", "FILE", request.picture, "Draw the training here, and not beside the nets, as SVG.");
    flags.toggle("--evaluate", request.evaluate, "Measure the new nets, or without --out those that the kind has.");
    flags.count("--seed", config.seed, "The same seed gives the same nets.");
    flags.count("--steps", config.skill_steps, "Steps of learning for each skill.", 1, 1'000'000);
    flags.count("--generations", config.generations, "Generations for the arbiter, and for the plain code.", 0,
                1'000'000);
    flags.time("--episode", config.episode_s, "Simulated time of each of a generation's 32 episodes.");
    flags.count("--trials", request.trials.seeds, "Unseen seeds to evaluate on.", 2, 10'000);
    flags.time("--trial-length", request.trials.episode_s, "Simulated time of each.");
    add_threads_flag(flags, config.threads);
    add_limit_flags(flags, request.limits);
    flags.parse();

    if (request.out.empty() && !request.evaluate)
        throw UsageError("give --out FILE to train, or --evaluate to measure");
    if (request.out.empty() && !request.picture.empty())
        throw UsageError("--picture draws a training, so it needs --out");
    for (const auto& [name, time_s] :
         {std::pair{"--episode", config.episode_s}, {"--trial-length", request.trials.episode_s}})
        if (time_s < 1 || time_s > 3600) throw UsageError(std::string(name) + ": expected a time from 1s to 1h");
    if (request.out.empty()) return request;
    if (request.picture.empty()) request.picture = std::filesystem::path(request.out).replace_extension(".svg");
    if (request.picture == request.out) throw UsageError("the nets and the picture need different files");
    return request;
}

/// Atomic write by rename, so that a watching server never reads a partial file. Without text, only checks that the
/// path is writable.
void write_whole_file(const std::string& path, const std::optional<std::string>& text) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (fs::exists(path, error) && !fs::is_regular_file(path, error))
        throw InputError({path}, "cannot write here: this is not an ordinary file");
    const std::string partial = path + ".partial";
    std::ofstream file(partial, std::ios::binary);
    file << text.value_or("");
    file.close();
    error = file ? std::error_code{} : std::error_code(errno, std::generic_category());
    if (file && text) fs::rename(partial, path, error);
    std::error_code already_gone;
    fs::remove(partial, already_gone);
    if (!file || error) throw InputError({path}, "cannot write this file: " + error.message());
}

/// Prints a line for each tenth of the generations, with a progress line in between.
training::OnGeneration generation_printer(Progress& progress, const std::string& who, int total) {
    return [&progress, who, total, sum = 0.0, count = 0](int generation, float score) mutable {
        sum += score;
        ++count;
        progress.show(generation);
        if (generation * 10 / total == (generation - 1) * 10 / total) return;
        progress.clear();
        std::cerr << who << ": generation " << generation << " of " << total << ", score "
                  << training::decimal(std::exchange(sum, 0) / std::exchange(count, 0), 1) << '\n';
    };
}

void warn_if_never_fed(const training::Environment& environment, const SteeringNets& nets, double length_s) {
    const Steering& steering = *environment.learner().steering;
    if (steering.food == none<LabelId>) return;
    if (run_episode(environment, std::make_shared<NetPolicy>(nets), training::first_training_seed, length_s).meals > 0)
        return;
    const Diagnostic warning{steering.where,
                             "in a trial episode no '" + environment.learner().name +
                                 "' did any action to its 'food', so " +
                                 "seeking may earn nothing; give it one, such as an instant action in 'secondary'",
                             Severity::warning};
    print_diagnostics({&warning, 1});
}

SteeringNets train_and_write(const TrainRequest& request, const training::Environment& environment) {
    const training::TrainingConfig& config = request.config;
    std::cerr << "Learning to seek, avoid and flee, in " << counted(config.skill_steps, "step") << " each\n";
    training::Training result = training::train_skills(*environment.learner().rays, config);
    for (const Skill skill : all_skills) {
        const training::LearningCurve& curve = result.skill_curves[raw(skill)];
        std::cerr << skill_names[raw(skill)] << ": reward from " << training::decimal(curve.front(), 2) << " to "
                  << training::decimal(curve.back(), 2) << '\n';
    }
    warn_if_never_fed(environment, result.after, config.episode_s);
    Progress progress("generations", config.generations);
    train_arbiter(result, environment, config, generation_printer(progress, "arbiter", config.generations));

    const std::string remark = "Trained with --kind " + request.kind + " --seed " + std::to_string(config.seed) +
                               " --steps " + std::to_string(config.skill_steps) + " --generations " +
                               std::to_string(config.generations) + " --episode " +
                               training::decimal(config.episode_s, 1);
    write_whole_file(request.out, format_net_file(result.after, remark));
    write_whole_file(request.picture, draw_training(result, environment));
    std::cout << "Wrote " << escaped(request.out) << " and " << escaped(request.picture) << '\n' << std::flush;
    return result.after;
}

void evaluate_and_print(const TrainRequest& request, const training::Environment& environment,
                        const SteeringNets& nets) {
    const training::TrainingConfig& config = request.config;
    Progress progress("generations", config.generations);
    const auto plain_code =
        tune_plain_code(environment, config, generation_printer(progress, "plain code", config.generations));
    const training::Evaluation evaluation =
        evaluate_nets(environment, nets, plain_code, request.trials, config.threads);
    std::cout << request.kind << ", over " << request.trials.seeds << " unseen seeds of "
              << training::decimal(request.trials.episode_s, 0) << " s each, with 95% confidence intervals:\n\n"
              << describe(evaluation);
}

void train_or_evaluate(const TrainRequest& request, const std::string& path, Files& files) {
    training::Environment environment = training::load_environment(path, files, request.kind);
    print_diagnostics(environment.asset.warnings);
    std::optional<SteeringNets> nets;
    if (request.out.empty()) {
        nets = read_net_file(environment.learner(), files);
    } else {
        for (const std::string& file : {request.out, request.picture}) write_whole_file(file, std::nullopt);
    }
    print_diagnostics(load_other_policies(environment, files, request.config));
    if (!nets) nets = train_and_write(request, environment);
    if (request.evaluate) evaluate_and_print(request, environment, *nets);
}

}  // namespace

int train_command(Flags& flags) {
    const TrainRequest request = parse_train_flags(flags);
    const WorldSource source = locate_world(request.world);
    Files files = source.files(request.limits);
    try {
        train_or_evaluate(request, source.path, files);
    } catch (const InputError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        files.quote(diagnostics);
        throw InputError(std::move(diagnostics));
    }
    return exit_ok;
}

}  // namespace hearsay::cli
