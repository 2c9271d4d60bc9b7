#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/exact_math.hpp"
#include "core/math/position.hpp"
#include "rules/names.hpp"

namespace hearsay {

/// An entity, as an expression names it.
struct Subject {
    enum class Who : uint8_t { absent, me, target, actor, named, other, owner, teller, recalled };
    Who who = Who::absent;
    Who owned = Who::absent;  ///< For `owner`: the entity that is owned.
    SpawnNameId name{};       ///< For `named`, in `who` or in `owned`. For `recalled`, see `concept_id`.

    /// `who(CONCEPT)`.
    static constexpr Subject recalled_by(ConceptId id) { return {.who = Who::recalled, .name = SpawnNameId{raw(id)}}; }
    constexpr ConceptId concept_id() const { return static_cast<ConceptId>(name); }

    /// For `owner`: the entity that is owned.
    constexpr Subject owned_one() const { return {.who = owned, .name = name}; }

    /// Whether it is `one`, or the owner of `one`.
    constexpr bool depends_on(Who one) const { return who == one || owned == one; }
};

enum class PositionExprType : uint8_t {
    absent,
    home,
    point,
    where,
    likely,
    lowest,
    highest,
    home_of,
    route,
    entity,
    aim,
    offset,
    candidate,
    query,  ///< Only of a PositionExpr, whose `place` is then the centre.
};

/// Never saved, so a new one may go anywhere in its group. Each function has a descriptor in rules/functions.
enum class Op : uint8_t {
    constant,
    same_entity,  ///< `subject` == `second`; false when either is no entity. != is its `logical_not`.

    // Operators.
    negate,
    logical_not,
    add,
    subtract,
    multiply,
    divide,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
    logical_and,
    logical_or,

    // Math functions, which depend only on their operands.
    abs,
    min,
    max,
    clamp,
    sqrt,
    pow,
    floor,
    mod,
    choose,

    // Queries, which an EvalContext answers.
    stat,
    x,
    y,
    z,
    facing,
    speed,
    place_coordinate,
    hour,
    random,
    distance,
    distance_to,
    is,
    sees,
    knows,
    last_seen,
    observations,
    awareness,
    remembers,
    remembers_here,
    count,
    influence,
    doing,
    seen_doing,
    exists,
    population,
    score,
    belief_error,
    carrying,
    misplaced,
    on,
    held,
    progress,
    open_tasks,
    completed,
    ray,
    change,
    offered,
    emitted,
    place,  ///< An argument of the queries below, or of an effect. Its `position_type` says where it is.

    // Queries whose operands are places.
    on_place,
    distance_between,
    angle_to,
    clear,

    end,
};

constexpr Op first_function = Op::abs, first_query = Op::stat, first_of_places = Op::on_place;

constexpr bool is_function(Op op) { return op >= first_function; }
constexpr bool is_query(Op op) { return op >= first_query; }

constexpr bool is_comparison(Op op) { return op >= Op::less && op <= Op::not_equal; }

using NodeIndex = uint16_t;

struct Node {
    Op op = Op::constant;
    uint8_t operand_count = 0;
    bool per_target = false;  ///< It or an operand names `target` or calls random(), so it differs between candidates.
    // It depends on a 32-bit value. Among beliefs, another entity's stat is such a value.
    bool narrow_in_truth = false, narrow_in_beliefs = false;
    PositionExprType position_type = PositionExprType::absent;
    Subject subject, second;
    uint16_t name = 0;
    std::array<NodeIndex, 3> operands{};
    double value = 0;  ///< Of a constant. For the `count` in a Test, if above 0, the count that settles the test.
    uint32_t text_from = 0, text_to = 0;  ///< Its range in the expression's text.

    template <class Id>
    Id name_as() const {
        return static_cast<Id>(name);
    }
};

/// A test's number in its expression, or one of the two ends. A test leads only to lower numbers.
using TestIndex = uint32_t;
constexpr TestIndex false_exit = 0, true_exit = 1;

/// One comparison in a condition, and where to go on from it. `and`, `or`, `not` and `if` are only these links.
struct Test {
    static constexpr uint8_t less = 1, equal = 2, greater = 4;

    Node left;  ///< A copy, which saves a cache miss.
    double constant = 0;
    TestIndex if_passed = true_exit, if_failed = false_exit;
    NodeIndex right = 0;
    uint8_t orderings = less | greater;  ///< Of `left` against `right`, those that pass.
    bool is_constant = true;             ///< `constant` stands for `right`.
    bool per_target = false, narrow_in_truth = false, narrow_in_beliefs = false;  ///< As for a Node.

    template <class Number>
    bool passes(Number a, Number b) const {
        return (orderings & ((a < b ? less : 0) | (a == b ? equal : 0) | (a > b ? greater : 0))) != 0;
    }
};

/// A compiled expression. `nodes` give its value: operands come before their node, so the root is last. `tests` give
/// its truth, as a branching program with the cheapest tests first.
struct Expression {
    std::vector<Node> nodes;  ///< Empty when the key was left out.
    std::string text;
    std::vector<Test> tests;
    TestIndex entry = true_exit;
    /// The tests from `entry` down to this one are the same for every target, and can be run once for all.
    TestIndex per_target_entry = true_exit;

    bool empty() const { return nodes.empty(); }
    const Node& root() const { return nodes.back(); }
    const Node& operand(const Node& node, size_t index) const { return nodes[node.operands[index]]; }
    const Test& test(TestIndex at) const { return tests[at - true_exit - 1]; }
};

/// Some of an expression's tests. They hold if they lead from `from` to `to`, and not to `false_exit`.
struct TestSpan {
    TestSpan() = default;
    explicit TestSpan(const Expression& whole) : TestSpan(whole, whole.entry, true_exit) {}
    TestSpan(const Expression& whole, TestIndex first, TestIndex last)
        : from(first), to(last), tests(whole.tests.data()), expression(&whole) {}

    bool empty() const { return from == to; }

    TestIndex from = true_exit, to = true_exit;
    const Test* tests = nullptr;
    const Expression* expression = nullptr;
};

/// The first argument of a call such as `emitted(NAME)`. Events have no table, and are known only by their spelling.
std::string_view event_name(const Expression& expression, const Node& call);

/// What an expression is evaluated against: an agent's beliefs, or the true world state.
class EvalContext {
public:
    enum class Source : uint8_t { truth, beliefs };

    explicit EvalContext(Source source = Source::truth) : source_(source) {}
    virtual ~EvalContext() = default;

    /// Whether an operator rounds its operands to 32 bits. On the truth only a comparison does, so that effects are
    /// exact. Among beliefs arithmetic does too, as it does across a page of sightings.
    bool works_in_32_bits(const Node& node) const {
        return source_ == Source::beliefs ? node.narrow_in_beliefs : node.narrow_in_truth && is_comparison(node.op);
    }
    bool works_in_32_bits(const Test& test) const {
        return source_ == Source::beliefs ? test.narrow_in_beliefs : test.narrow_in_truth;
    }

    virtual EntityId entity(Subject subject) = 0;

    /// For a node whose op `is_query`. `operands` are its evaluated operands, if it has any.
    virtual double answer(const Node& query, Vec3 operands) = 0;

    /// Where the place of a node with a `position_type` is, if anywhere. `operands` are as for `answer`.
    virtual std::optional<Position> locate(const Node& /*place*/, Vec3 /*operands*/) { return std::nullopt; }

    /// For a query whose operands are places. With only one, `to` is `from`.
    virtual double answer_between(const Node& /*query*/, Position /*from*/, Position /*to*/) { return not_a_number; }

private:
    Source source_;
};

/// Neither 0 nor NaN.
constexpr bool is_true(double value) { return value < 0 || value > 0; }

/// Every comparison with NaN is false, `!=` too; `min`, `max` and `clamp` pass NaN on. Logic gives 0 or 1.
double evaluate(const Expression& expression, const Node& node, EvalContext& eval_context);

inline double evaluate(const Expression& expression, EvalContext& eval_context) {
    return evaluate(expression, expression.root(), eval_context);
}

/// For a coordinate, a strength or a score.
inline float evaluate_float(const Expression& expression, EvalContext& eval_context) {
    return static_cast<float>(evaluate(expression, eval_context));
}

/// For a value that is stored or shown. A 32-bit value that is only copied is `widened`, so that 0.6 stays 0.6.
double evaluate_to_keep(const Expression& expression, EvalContext& eval_context);

inline std::optional<float> evaluate_if_given(const Expression& expression, EvalContext& eval_context) {
    return expression.empty() ? std::nullopt : std::optional(evaluate_float(expression, eval_context));
}

/// For an expression whose root is an Op::place.
std::optional<Position> evaluate_place(const Expression& place, EvalContext& eval_context);

/// A condition that was left out holds.
bool holds(const Expression& condition, EvalContext& eval_context);

/// A stat, and the expression that gives it a value.
struct StatRule {
    StatId stat{};
    Expression value;
};

/// A position expression: the value of a `to`.
struct PositionExpr {
    PositionExprType type = PositionExprType::absent;
    Expression place;  ///< Its root is an Op::place.
    std::string text;
};

}  // namespace hearsay
