#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

#include "scenario/scenario.hpp"
#include "sim/inspection/bindings.hpp"
#include "sim/sim_state.hpp"
#include "space/sample_terrain.hpp"

namespace hearsay {

/// `yaml` is a world without its `format` line.
inline WorldAsset asset_of(const std::string& yaml, Limits limits = {}) {
    Files files({{"world.yaml", "format: 1\n" + yaml}}, limits);
    return load_asset("world.yaml", files);
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    if (text.find(from) == std::string::npos) throw std::logic_error("the text has no " + from);
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

template <class Item>
Item pick(TestRandom& rng, std::initializer_list<Item> items) {
    return items.begin()[rng.below(static_cast<int>(items.size()))];
}

/// A Simulation of some YAML, whose entities go by their spawn names.
class TestWorld : public Simulation {
public:
    explicit TestWorld(std::string yaml, const SimulationOptions& options = {}, Limits limits = {})
        : Simulation(asset_of(yaml, limits), options), yaml_(std::move(yaml)), limits_(limits) {}

    /// Plays the script too.
    void run(double seconds) {
        for (Ticks left = rules().ticks(seconds); left > 0; --left) step();
    }

    void step() {
        run_script(*this);
        tick();
    }

    /// Reloads, with each first text replaced by its second.
    std::vector<std::string> edit(std::initializer_list<std::pair<std::string, std::string>> edits) {
        std::string yaml = yaml_;
        for (const auto& [from, to] : edits) yaml = replaced(yaml, from, to);
        return load(yaml);
    }

    std::vector<std::string> load(const std::string& yaml) {
        std::vector<std::string> changes = reload(asset_of(yaml, limits_));
        yaml_ = yaml;
        return changes;
    }

    /// An expression's value, as an `expect` would have it.
    double value(const std::string& that, const std::string& as = "") const {
        const WorldAsset asking =
            asset_of(yaml_ + "\nexpect: [{at: 0s, that: '" + that + "'" + (as.empty() ? "" : ", as: " + as) + "}]");
        const Expectation& question = asking.rules->expectations[0];
        WorldEvalContext world_context(state().world, state(), bindings_of(state().world, question.as));
        return evaluate(question.that, world_context);
    }

    bool holds(const std::string& that, const std::string& as = "") const { return is_true(value(that, as)); }

    const Body& body(const std::string& name) const { return scene().bodies.at(scene().slot_of(find(name))); }
    const Mind& mind(const std::string& name) const { return *state().mind_at(scene().slot_of(find(name))); }
    uint64_t population(const std::string& kind) const { return gauges().population.at(kind); }
    uint64_t done(const std::string& action) const { return counters().actions[action]; }

    double stat(const std::string& name, const std::string& stat) const {
        return scene().stat_values.at(scene().slot_of(find(name)) * scene().stat_count + raw(rules().stats.find(stat)));
    }

    uint64_t problems(Problem problem) const {
        uint64_t count = 0;
        for (const auto& [problem_key, seen] : counters().problems)
            count += problem_key.problem == problem ? seen.count : 0;
        return count;
    }

    std::vector<Body> living() const {
        std::vector<Body> bodies = scene().bodies;
        std::erase_if(bodies, [](const Body& body) { return body.id == invalid_entity; });
        return bodies;
    }

    const std::string& yaml() const { return yaml_; }

private:
    std::string yaml_;
    Limits limits_;
};

}  // namespace hearsay
