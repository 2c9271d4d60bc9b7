#pragma once

#include <string>
#include <vector>

#include "core/math/exact_math.hpp"
#include "core/text/diagnostic.hpp"
#include "rules/expression.hpp"

namespace hearsay {

/// One of the values of an `emit`: an entity, or else a number.
struct EmitArgument {
    Subject entity;
    Expression number;
    std::string text;
};

/// A compiled effect: one change to the world, or a group of them.
struct Effect {
    enum class Type : uint8_t {
        set,
        add,
        subtract,
        remove,
        spawn,
        teleport,
        announce,
        reveal,
        remember,
        forget,
        emit,
        group
    };

    Type type = Type::set;
    Subject subject;  ///< Where a `spawn` is `at`, and what a group is `around`.
    Subject agent;    ///< Who a `reveal` tells, and who is to `remember` or `forget` the subject.
    Subject owner;    ///< Of what spawns.
    StatId stat{};
    KindId kind{};
    ConceptId concept_id{};
    Expression value;  ///< The right-hand side, a teleport's x, a memory's strength, or a group's `if`.
    Expression y, z;

    std::string event;  ///< The name that an `emit` gives.
    std::vector<EmitArgument> arguments;

    LabelId each = none<LabelId>;
    float within_m = infinity;  ///< When infinite, walls do not matter either.
    std::vector<Effect> effects;

    Location where;
};

using Effects = std::vector<Effect>;

}  // namespace hearsay
