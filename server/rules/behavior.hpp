#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math/exact_math.hpp"
#include "core/text/diagnostic.hpp"
#include "rules/kind.hpp"

namespace hearsay {

/// A response curve: maps a consideration's normalized input to a score.
struct Curve {
    enum class Type : uint8_t { linear, polynomial, logistic, logit, normal, sine, points };

    Type type = Type::linear;
    float slope = 1, power = 1, shift_x = 0, shift_y = 0;
    std::vector<Vec2> points;  ///< At least two, with x rising.
};

/// One factor of an option's utility score: an input, its range and a response curve.
struct Consideration {
    std::string name;  ///< Empty for one written inline.
    Expression input;
    float from = 0, to = 1;  ///< Never equal.
    Curve curve;
    Ticks cache = 0;
};

/// The keys that an option's `sight` sets. The rest are inherited from the kind or from an enclosing option.
struct SightOverride {
    std::optional<float> range_m, angle_degrees, merge_m;
    std::optional<KindSet> notices, trails;
    std::optional<int> attention;
    std::optional<Ticks> forget;
    std::vector<AttentionQuota> shares;  ///< If there are any, `attention` is their sum.
    Expression range_rule;               ///< For a range that varies. `range_m` is then only a mark that it is set.
    Expression gain;
};

/// A `to` that scores points around a centre, as in Unreal's Environment Query System.
struct PositionQuery {
    float near_m = 0, far_m = 0;
    Expression gate;
    std::vector<Consideration> considerations;
};

/// One choice in a behavior: an action or a nested behavior, and how its utility is scored.
struct Option {
    std::string name;
    ActivityTagId activity_tag{};
    BehaviorId owner{};
    ActionId action = none<ActionId>;  ///< Exactly one of `action` and `behavior` is set.
    BehaviorId behavior = none<BehaviorId>;
    LabelId target = none<LabelId>;
    bool targets_me = false;  ///< As well as what fits `target`. For `target: me` alone, nothing fits that.
    PositionExpr to;
    Expression gate;
    float weight = 1;  ///< Infinite when `weight_rule` gives it, since it might then beat any other.
    std::vector<Consideration> considerations;
    Ticks commit = 0, timeout = forever, cooldown = 0;
    std::optional<SightOverride> sight;
    bool pick_nearest = false;  ///< For `work`.
    float within_m = infinity;  ///< For `work` and `wander`.
    float pace = 1;
    Expression weight_rule;
    PositionQuery query;   ///< If `to` is one.
    bool is_step = false;  ///< Of a sequence. `until` and `wait` each end it.
    Expression until;
    Ticks wait = forever;
    Location where;

    /// Whether `gate` is tested only on coming to the step, as it is unless it helps to choose the target.
    bool has_entry_gate() const {
        return is_step && !gate.empty() && (target == none<LabelId> || !gate.root().per_target);
    }

    /// Each that scoring it may evaluate, but for its action's. Some may be empty.
    std::vector<const Expression*> expressions() const {
        std::vector<const Expression*> all{&gate, &weight_rule, &to.place, &query.gate, &until};
        for (const auto* list : {&considerations, &query.considerations})
            for (const Consideration& consideration : *list) all.push_back(&consideration.input);
        return all;
    }
};

/// Options that compete by utility score, or steps that are taken in turn. Behaviors nest, like the selectors and
/// sequences of a behavior tree.
struct Behavior {
    std::string name;
    ActivityTagId activity_tag{};
    bool is_sequence = false;
    std::vector<OptionId> options;    ///< As written, and so with rising ids.
    std::vector<OptionId> by_weight;  ///< Heaviest first, and as written among equals.
    Location where;
};

}  // namespace hearsay
