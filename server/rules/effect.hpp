#pragma once

#include <array>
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
        push,
        face,
        announce,
        reveal,
        remember,
        forget,
        emit,
        tell,
        noise,
        group
    };

    Type type = Type::set;
    Subject subject;  ///< Where a `spawn` is `at`, what a group is `around`, and who does a `tell`.
    Subject agent;    ///< Who a `reveal` or a `tell` tells, and who is to `remember` or `forget` the subject.
    Subject owner;    ///< Of what spawns.
    Subject about;    ///< Whom a `tell` lies about.
    StatId stat{};
    KindId kind{};
    ConceptId concept_id{};
    LabelId topic = none<LabelId>;  ///< In place of `concept_id`, for a `tell` of sightings.
    ActionId action{};              ///< What a `noise` is heard as.
    Expression value;  ///< The right-hand side, a teleport's x, a length, an angle, a strength, or a group's `if`.
    Expression y, z;
    Expression place;      ///< In place of `subject`, where `at` or `around` is no entity.
    Expression reference;  ///< A place: what a `push` is `from`, a `spawn` is `toward`, or a `face` turns to.

    std::string event;  ///< The name that an `emit` gives.
    std::vector<EmitArgument> arguments;

    LabelId each = none<LabelId>;
    float within_m = infinity;  ///< When infinite, walls do not matter either.
    float angle_degrees = 360;
    std::vector<Effect> effects;
    Expression draw;  ///< For `one_of`, a random number from 0 to 1. Each of `effects` is then a group with a `weight`.
    Expression weight;

    Location where;

    /// For `at` or `around`.
    void set_centre(Expression centre) {
        const bool is_entity = centre.root().position_type == PositionExprType::entity;
        subject = is_entity ? centre.root().subject : Subject{};
        if (!is_entity) place = std::move(centre);
    }

    std::array<const Expression*, 6> expressions() const { return {&value, &y, &z, &place, &reference, &weight}; }
};

using Effects = std::vector<Effect>;

}  // namespace hearsay
