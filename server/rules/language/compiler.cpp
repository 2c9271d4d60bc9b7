#include "rules/language/compiler.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "core/text/unicode.hpp"
#include "rules/language/branches.hpp"
#include "rules/language/literals.hpp"
#include "rules/yaml/diagnostic_sink.hpp"

namespace hearsay::loading {
namespace {

/// Keeps the compiler's own recursion within its stack, whatever the limit is raised to.
constexpr uint64_t deepest_brackets = 256;

std::optional<Op> comparison_op(std::string_view symbol) {
    constexpr std::array<std::pair<std::string_view, Op>, 6> comparisons{{{"<", Op::less},
                                                                          {"<=", Op::less_equal},
                                                                          {">", Op::greater},
                                                                          {">=", Op::greater_equal},
                                                                          {"==", Op::equal},
                                                                          {"!=", Op::not_equal}}};
    for (const auto& [written, op] : comparisons)
        if (symbol == written) return op;
    return std::nullopt;
}

std::string_view taken_since(const Token& first, const Scanner& scanner) {
    return scanner.text().substr(first.from, scanner.end_of_last() - first.from);
}

double literal_value(const Token& number) {
    const std::optional<double> value = parse_time(number.text);
    if (!value) number.fail(in_quotes(number.text) + " is not a number, nor a time such as 250ms, 5s, 2min or 1h");
    if (*value > std::numeric_limits<float>::max()) number.fail(in_quotes(number.text) + " is too large a number");
    return *value;
}

}  // namespace

Compiler::Compiler(std::string_view text, const CompileContext& language, const Scope& scope, uint64_t salt)
    : scanner_(text), language_(language), scope_(scope), salt_(salt) {
    const auto size = static_cast<uint64_t>(character_count(text));
    if (size > language.limits.expression_length)
        throw ExpressionError(0, 1,
                              "this expression has " + std::to_string(size) + " characters, " +
                                  over_limit(language.limits.expression_length, "--max-expression-length"));
}

Expression Compiler::whole_expression() {
    Expression compiled = expression();
    scanner_.expect_end();
    return compiled;
}

Expression Compiler::expression() {
    disjunction();
    return finished();
}

/// Of the nodes that have been emitted since the last.
Expression Compiler::finished() {
    Expression compiled{nodes_.release(), std::string(scanner_.text())};
    number_random_calls(compiled, salt_++);
    compile_branches(compiled);
    return compiled;
}

NodeIndex Compiler::nested(NodeIndex (Compiler::*rule)()) {
    const uint64_t limit = language_.limits.nesting_depth;
    if (++depth_ > limit) scanner_.peek().fail("the nesting here is " + over_limit(limit, "--max-nesting-depth"));
    if (depth_ > deepest_brackets)
        scanner_.peek().fail("an expression cannot nest deeper than " + std::to_string(deepest_brackets));
    const NodeIndex inner = (this->*rule)();
    --depth_;
    return inner;
}

NodeIndex Compiler::disjunction() {
    NodeIndex left = conjunction();
    while (scanner_.accept("or")) left = emit(Op::logical_or, left, conjunction());
    return left;
}

NodeIndex Compiler::conjunction() {
    NodeIndex left = negation();
    while (scanner_.accept("and")) left = emit(Op::logical_and, left, negation());
    return left;
}

NodeIndex Compiler::negation() {
    const size_t from = scanner_.peek().from;
    if (!scanner_.accept("not")) return comparison();
    return emit({.op = Op::logical_not, .operand_count = 1, .operands = {nested(&Compiler::negation)}}, from);
}

NodeIndex Compiler::comparison() {
    NodeIndex left = 0;
    if (at_entity()) {
        left = entity_comparison();
    } else {
        left = sum();
        const std::optional<Op> op = comparison_op(scanner_.peek().text);
        if (!op) return left;
        scanner_.take();
        left = emit(*op, left, sum());
    }
    if (comparison_op(scanner_.peek().text))
        scanner_.peek().fail("comparisons cannot be chained; write 'a < b and b < c'");
    return left;
}

NodeIndex Compiler::entity_comparison() {
    const Token first = scanner_.peek();
    Node node{.op = Op::same_entity, .subject = entity()};
    if (scanner_.peek().text == "=") scanner_.fail_expecting("a comparison");
    const bool differs = scanner_.accept("!=");
    if (!differs && !scanner_.accept("=="))
        first.fail(in_quotes(taken_since(first, scanner_)) +
                   " is an entity, not a number; read a stat of it, or compare it with == or !=");
    node.second = entity();
    if (scanner_.peek().text == ".") first.fail(in_quotes(first.text) + " is an entity, and cannot equal a number");
    const NodeIndex same = emit(node, first.from);
    return differs ? emit({.op = Op::logical_not, .operand_count = 1, .operands = {same}}, first.from) : same;
}

NodeIndex Compiler::sum() {
    NodeIndex left = product();
    while (scanner_.peek().text == "+" || scanner_.peek().text == "-") {
        const Op op = scanner_.take().text == "+" ? Op::add : Op::subtract;
        left = emit(op, left, product());
    }
    return left;
}

NodeIndex Compiler::product() {
    NodeIndex left = signed_term();
    while (scanner_.peek().text == "*" || scanner_.peek().text == "/") {
        const Op op = scanner_.take().text == "*" ? Op::multiply : Op::divide;
        left = emit(op, left, signed_term());
    }
    return left;
}

NodeIndex Compiler::signed_term() {
    const size_t from = scanner_.peek().from;
    if (scanner_.accept("+")) return nested(&Compiler::signed_term);
    if (!scanner_.accept("-")) return term();
    return emit({.op = Op::negate, .operand_count = 1, .operands = {nested(&Compiler::signed_term)}}, from);
}

NodeIndex Compiler::term() {
    const Token first = scanner_.peek();
    if (scanner_.accept("(")) {
        const NodeIndex inner = nested(&Compiler::disjunction);
        scanner_.expect(")");
        nodes_[inner].text_from = static_cast<uint32_t>(first.from);
        nodes_[inner].text_to = static_cast<uint32_t>(scanner_.end_of_last());
        return inner;
    }
    if (first.type == Token::Type::number) return emit({.value = literal_value(scanner_.take())}, first.from);
    if (first.type != Token::Type::word || first.text == "and" || first.text == "or" || first.text == "not")
        scanner_.fail_expecting("a value");
    if (const std::optional<bool> truth = parse_truth(first.text)) {
        scanner_.take();
        return emit({.value = *truth ? 1.0 : 0.0}, first.from);
    }
    if (scanner_.peek_second().text == "." && at_place_word()) return place_coordinate();
    if ((scanner_.peek_second().text == "." || at_who()) && !at_entity()) return property();
    if (at_entity()) {
        entity();
        first.fail(in_quotes(taken_since(first, scanner_)) + " is an entity, and a number is needed here");
    }
    return call();
}

/// A world that has a stat of one of the later names keeps that.
std::optional<Op> Compiler::take_builtin_property() {
    constexpr std::array<std::pair<std::string_view, Op>, 5> properties{
        {{"x", Op::x}, {"y", Op::y}, {"z", Op::z}, {"facing", Op::facing}, {"speed", Op::speed}}};
    for (const auto& [word, op] : properties)
        if ((op <= Op::y || !language_.names.find(SymbolKind::stat, word)) && scanner_.accept(word)) return op;
    return std::nullopt;
}

NodeIndex Compiler::place_coordinate() {
    const size_t from = scanner_.peek().from;
    Node node{.op = Op::place_coordinate};
    node.position_type = position_head(node.name);
    scanner_.expect(".");
    for (const std::string_view axis : {"x", "y", "z"}) {
        if (scanner_.accept(axis)) return emit(node, from);
        ++node.name;
    }
    scanner_.fail_expecting("'x', 'y' or 'z'");
}

NodeIndex Compiler::property() {
    const size_t from = scanner_.peek().from;
    const Subject subject = entity();
    scanner_.expect(".");
    if (const std::optional<Op> op = take_builtin_property()) return emit({.op = *op, .subject = subject}, from);

    const Token word = scanner_.peek();
    const uint16_t stat = name(SymbolKind::stat);
    if (subject.who != Subject::Who::me && !scope_.reads_hidden_stats && !language_.rules.stats[StatId{stat}].visible)
        word.fail("a thought cannot read another entity's hidden stat " + in_quotes(word.text) +
                  "; give the stat 'visible: true'");
    return emit({.op = Op::stat, .subject = subject, .name = stat}, from);
}

NodeIndex Compiler::emit(Node node, size_t from) {
    node.text_from = static_cast<uint32_t>(from);
    node.text_to = static_cast<uint32_t>(scanner_.end_of_last());
    if (!scope_.reads_mind && needs_mind(node))
        throw ExpressionError(node.text_from, node.text_to,
                              std::string(scope_.description) +
                                  " reads the truth, and this is in a mind; keep what "
                                  "it needs in a stat");
    return nodes_.add(node);
}

NodeIndex Compiler::emit(Op op, NodeIndex left, NodeIndex right) {
    return emit({.op = op, .operand_count = 2, .operands = {left, right}}, nodes_[left].text_from);
}

}  // namespace hearsay::loading
