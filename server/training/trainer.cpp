#include "training/trainer.hpp"

#include <algorithm>

#include "core/text/user_text.hpp"
#include "rules/options_below.hpp"
#include "sim/scheduling/job_system.hpp"
#include "steering/net_file.hpp"
#include "training/skills.hpp"

namespace hearsay::training {
namespace {

KindId steering_kind_named(const std::string& name, const Rulebook& rules, const std::string& path) {
    std::vector<std::string> steering;
    std::string listed;
    for (const Kind& kind : rules.kinds) {
        if (!has_net(kind)) continue;
        if (kind.name == name) return rules.kinds.id_of(kind);
        listed += (steering.empty() ? "" : ", ") + kind.name;
        steering.push_back(kind.name);
    }
    if (const KindId found = rules.kinds.find(name); found != none<KindId>)
        throw InputError(rules.kinds[found].where,
                         "'" + name + "' needs 'rays', and 'steering' with a 'net', to be trained");
    std::string advice = suggestion(name, steering);
    if (advice.empty()) advice = steering.empty() ? ", and none has 'steering'" : "; those that steer are " + listed;
    throw InputError({path}, "no kind is named '" + printable(name) + "'" + advice);
}

bool may_steer(const Kind& kind, const Rulebook& rules) {
    return std::ranges::any_of(options_below(kind.behavior, kind, rules),
                               [&](ReachedOption it) { return rules.traits_of(rules.options[it.id]).steers(); });
}

/// Minutes of training would otherwise end in a net that has learned nothing.
void check_learners_steer(const Environment& environment) {
    const Rulebook& rules = *environment.asset.rules;
    bool spawned = false;
    for (const Spawn& spawn : rules.spawns) {
        if (spawn.count == 0 || !environment.learners.has(spawn.kind)) continue;
        spawned = true;
        if (may_steer(rules.kinds[spawn.kind], rules)) return;
    }
    const std::string name = "'" + environment.learner().name + "'";
    throw InputError(environment.learner().where, spawned ? "no option in the behavior of " + name + " has 'do: steer'"
                                                          : "this world spawns no " + name + " to learn in it");
}

}  // namespace

Environment load_environment(const std::string& path, Files& files, const std::string& kind) {
    Environment environment{load_asset_without_nets(path, files)};
    const Rulebook& rules = *environment.asset.rules;
    environment.kind = steering_kind_named(kind, rules, path);
    const Kind& learner = environment.learner();
    for (const Kind& other : rules.kinds)
        if (has_net(other) && other.steering->net_file == learner.steering->net_file && other.rays == learner.rays)
            environment.learners.add(rules.kinds.id_of(other));
    check_learners_steer(environment);
    return environment;
}

std::vector<Diagnostic> load_other_policies(Environment& environment, Files& files, const TrainingConfig& config) {
    const Rulebook& rules = *environment.asset.rules;
    std::vector<Diagnostic> warnings;
    for (const Kind& kind : rules.kinds) {
        const KindId id = rules.kinds.id_of(kind);
        if (!has_net(kind) || environment.learners.has(id)) continue;
        try {
            environment.asset.policies[id] = std::make_shared<NetPolicy>(read_net_file(kind, files));
        } catch (const InputError& error) {
            Diagnostic& warning = warnings.emplace_back(error.diagnostics().front());
            warning.severity = Severity::warning;
            warning.message += ". For now '" + kind.name + "' steers by the three skills, weighed evenly";
            environment.asset.policies[id] = std::make_shared<NetPolicy>(train_skills(*kind.rays, config).after);
        }
    }
    return warnings;
}

Training train_skills(const Rays& rays, const TrainingConfig& config) {
    const RandomKey key{config.seed};
    const SteeringNets untrained = untrained_nets(rays, key);
    Training training{untrained, untrained};
    JobSystem(config.threads).for_ranges(all_skills.size(), 1, [&](size_t first, size_t last, size_t /*worker*/) {
        for (size_t skill = first; skill < last; ++skill)
            training.skill_curves[skill] =
                learn_skill(all_skills[skill], training.after, config.skill_steps, key.with(-1));
    });
    return training;
}

void train_arbiter(Training& training, const Environment& environment, const TrainingConfig& config,
                   const OnGeneration& on_generation) {
    const auto with_arbiter = [&](std::span<const float> weights) {
        SteeringNets nets = training.after;
        nets.arbiter.weights.assign(weights.begin(), weights.end());
        return std::make_shared<NetPolicy>(std::move(nets));
    };
    training.arbiter_curve = evolve(training.after.arbiter.weights, with_arbiter, environment, config, on_generation);
}

}  // namespace hearsay::training
