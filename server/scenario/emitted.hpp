#pragma once

#include <map>
#include <span>
#include <string>

#include "model/host_events.hpp"
#include "rules/expression.hpp"

namespace hearsay {

/// Counts the `emit` events since a scenario began. The world itself keeps only the last tick's.
class EmissionCounts {
public:
    void note(std::span<const Emission> emissions) {
        for (const Emission& emission : emissions) {
            Counts& counts = by_name_[emission.name];
            ++counts.all;
            if (!emission.values.empty() && emission.values[0].entity != invalid_entity)
                ++counts.by_first_value[emission.values[0].entity];
        }
    }

    uint64_t count(std::string_view name) const {
        const auto found = by_name_.find(name);
        return found == by_name_.end() ? 0 : found->second.all;
    }

    uint64_t count(std::string_view name, EntityId first_value) const {
        const auto found = by_name_.find(name);
        if (found == by_name_.end()) return 0;
        const auto mine = found->second.by_first_value.find(first_value);
        return mine == found->second.by_first_value.end() ? 0 : mine->second;
    }

private:
    struct Counts {
        uint64_t all = 0;
        std::map<EntityId, uint64_t> by_first_value;
    };

    std::map<std::string, Counts, std::less<>> by_name_;
};

/// The EvalContext of one expectation: the present, and the functions of Context::history.
class EmittedEvalContext final : public EvalContext {
public:
    EmittedEvalContext(EvalContext& present, const EmissionCounts& emitted, const Expression& expression)
        : present_(present), emitted_(emitted), expression_(expression) {}

    EntityId entity(Subject subject) override { return present_.entity(subject); }

    double answer(const Node& query, Vec3 operands) override;
    std::optional<Position> locate(const Node& place, Vec3 operands) override {
        return present_.locate(place, operands);
    }
    double answer_between(const Node& query, Position from, Position to) override {
        return present_.answer_between(query, from, to);
    }

private:
    EvalContext& present_;
    const EmissionCounts& emitted_;
    const Expression& expression_;
};

}  // namespace hearsay
