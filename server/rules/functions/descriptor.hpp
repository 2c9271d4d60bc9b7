#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <span>
#include <string_view>

#include "rules/checks/interval.hpp"
#include "rules/rulebook.hpp"

// Each function of the expression language is one descriptor, `Function<Op::NAME>`, in a header of this folder.
//
// A math function depends only on its numbers. Its descriptor has:
//   info                Its name, arguments, contexts and precision.
//   range(operands)     The Interval of its value for the static analyzer, given those of its operands.
//   compute(a, b, c)    Its value, in the operands' type, which is float or double.
//
// A query reads beliefs or the world. Its descriptor has:
//   info                As above.
//   range(call)         The Interval of its value in one kind's thoughts. See RangeCall in rules/checks.
//   evidence(call)      Adds what its value rests on to `why`. See EvidenceCall in mind/debug.
//   on_beliefs(call)    Its value in a thought. See BeliefCall in mind/evaluation.
//   on_truth(call)      Its value in an effect, a script or an expectation. See TruthCall in actions.
//
// A query of places has `between(call)` in place of the last two. See PlacesCall in model.
//
// These are optional, and only make it faster:
//   is_costly(node)         Whether the call searches. A condition tests it last.
//   on_page(call)           `on_beliefs` for a page of targets, as a column. See PageCall in mind/evaluation.
//   positive_on_page(call)  The targets for which it is above 0, if it is 0 for the rest.
//   among_shared(call)      The Interval of its value over a group of commonly known targets. See GroupCall.
//
// Its Context says which of the first five it needs, and leaving one out is a compile error. They are templates that
// each module compiles with its own type of call, so `on_beliefs` cannot reach the world.
namespace hearsay::functions {

using loading::Interval;

template <Op op>
struct Function;

enum class Arg : uint8_t {
    number,
    numbers,  ///< One or more, as the last of a math function's two. `f(a, b, c)` is then `f(f(a, b), c)`.
    entity,
    position,
    place,  ///< An entity or a position. It becomes an operand.
    // The rest are names. A function takes at most one name or position, and at most one entity.
    concept_name,
    label,  ///< A kind, a tag or a criterion.
    kind_or_tag,
    kind_or_tag_or_wall,  ///< `wall` is `none<LabelId>`.
    activity,             ///< An action, an option, a behavior or a task.
    action,
    option,
    task,
    stat,
    event,
    terrain,
};

/// Where a function may be written.
enum class Context : uint8_t {
    everywhere,  ///< Even in a stat's bounds and starting value, where `on_truth` is given a StatRuleCall.
    general,     ///< Everywhere else.
    with_me,     ///< The same, wherever there is a `me`.
    synthesis,   ///< Only there, so it needs no `on_truth`.
    told,        ///< The same, for `told`.
    // The rest are never in a thought, so they need no `range`, `evidence` or `on_beliefs`.
    truth,       ///< Effects, scripts and expectations.
    inspection,  ///< Expectations that have a `me`.
    history,     ///< Expectations. It has `on_history`, given a HistoryCall, in place of `on_truth`.
};

constexpr bool is_in_thoughts(Context context) { return context <= Context::told; }
constexpr bool is_on_truth(Context context) {
    return context != Context::synthesis && context != Context::told && context != Context::history;
}

enum class Precision : uint8_t {
    exact,     ///< A count, a truth value or a double.
    float32,   ///< Comparisons with it are made in 32 bits.
    operands,  ///< That of its operands, as for every math function.
};

/// One way to write a call.
class Signature {
public:
    /// For a property such as `X.x`, which has syntax of its own and no name.
    constexpr Signature() = default;

    /// `text` is as errors show it. Without brackets, the function is written as a bare word.
    constexpr Signature(std::string_view text, std::initializer_list<Arg> arguments)
        : usage_(text), count_(arguments.size()) {
        std::ranges::copy(arguments, arguments_.begin());
    }

    constexpr std::string_view usage() const { return usage_; }
    constexpr std::string_view name() const { return usage_.substr(0, usage_.find('(')); }
    constexpr bool is_bare_word() const { return name() == usage_; }
    constexpr std::span<const Arg> arguments() const { return std::span(arguments_).first(count_); }
    constexpr bool takes(Arg argument) const { return std::ranges::count(arguments(), argument) > 0; }

private:
    std::string_view usage_;
    std::array<Arg, 3> arguments_{};
    size_t count_ = 0;
};

struct FunctionInfo {
    constexpr FunctionInfo(Signature only, Context where, Precision of_value)
        : FunctionInfo(only, {}, where, of_value) {}
    constexpr FunctionInfo(Signature shorter, Signature longer, Context where, Precision of_value)
        : signatures{shorter, longer}, context(where), precision(of_value) {}

    constexpr bool takes(Arg argument) const { return signatures[0].takes(argument) || signatures[1].takes(argument); }

    std::array<Signature, 2> signatures;
    Context context;
    Precision precision;
};

/// For an op that `is_function`.
const FunctionInfo& info_of(Op op);

/// Whether the node is a call of a function that has such an argument.
inline bool has_argument(const Node& node, Arg argument) {
    return is_function(node.op) && info_of(node.op).takes(argument);
}

/// Its descriptor's `is_costly`, for any node.
bool is_costly(const Node& node);

/// For a visitor that is given a function outside its Context, which the loader never allows. Throws std::logic_error.
[[noreturn]] void fail_out_of_context(const Node& node);

/// What every type of call has. Each accessor gives the call's argument of that type.
struct Call {
    const Node& node;
    const Rulebook& rules;

    bool has_entity() const { return node.subject.who != Subject::Who::absent; }
    ConceptId concept_id() const { return node.name_as<ConceptId>(); }
    LabelId label() const { return node.name_as<LabelId>(); }
    ActivityTagId activity() const { return node.name_as<ActivityTagId>(); }  ///< Also for an `option`.
    ActionId action() const { return node.name_as<ActionId>(); }
    TaskId task() const { return node.name_as<TaskId>(); }
    StatId stat() const { return node.name_as<StatId>(); }
};

// Common values of `range` and `evidence`.
constexpr Interval not_negative{0, infinity, true};
inline constexpr auto any_value = [](const auto& /*call*/) { return Interval{}; };
inline constexpr auto zero_or_more = [](const auto& /*call*/) { return not_negative; };
inline constexpr auto zero_to_one = [](const auto& /*call*/) { return Interval{0, 1, true}; };
inline constexpr auto no_evidence = [](const auto& /*call*/) {};
inline constexpr auto always_costly = [](const Node& /*node*/) { return true; };

/// The `range` of a function of a label, whose value is 0 if nothing can ever fit that label.
inline constexpr auto zero_unless_fits = [](const auto& call) {
    return call.may_fit() ? Interval{} : Interval::exactly(0);
};

}  // namespace hearsay::functions
