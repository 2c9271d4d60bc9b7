#include <algorithm>
#include <array>

#include "core/text/user_text.hpp"
#include "rules/language/compiler.hpp"
#include "rules/yaml/diagnostic_sink.hpp"

namespace hearsay::loading {

struct Function {
    enum class Requirement : uint8_t { nothing, me, world, inspection, history };

    std::string_view name;
    Op op;
    /// A letter for each argument: n number, e entity, p place, C concept, L label, G kind or tag, W that or `wall`,
    /// D anything doable, A action, O option, T task, S stat, E event.
    std::string_view arguments;
    Requirement needs;
    std::string_view usage;
};

namespace {

using Requirement = Function::Requirement;

/// Where a name has several rows, the arguments decide.
constexpr auto functions = std::to_array<Function>({
    {"abs", Op::abs, "n", Requirement::nothing, "abs(N)"},
    {"min", Op::min, "nn", Requirement::nothing, "min(A, B)"},
    {"max", Op::max, "nn", Requirement::nothing, "max(A, B)"},
    {"clamp", Op::clamp, "nnn", Requirement::nothing, "clamp(N, LOW, HIGH)"},
    {"if", Op::choose, "nnn", Requirement::nothing, "if(CONDITION, A, B)"},
    {"hour", Op::hour, "", Requirement::nothing, "hour"},
    {"random", Op::random, "", Requirement::nothing, "random()"},
    {"distance", Op::distance, "e", Requirement::me, "distance(ENTITY)"},
    {"distance", Op::distance_to, "p", Requirement::me, "distance(PLACE)"},
    {"is", Op::is, "eL", Requirement::nothing, "is(ENTITY, NAME)"},
    {"sees", Op::sees, "e", Requirement::me, "sees(ENTITY)"},
    {"knows", Op::knows, "e", Requirement::me, "knows(ENTITY)"},
    {"last_seen", Op::last_seen, "e", Requirement::me, "last_seen(ENTITY)"},
    {"observations", Op::observations, "e", Requirement::me, "observations(ENTITY)"},
    {"remembers", Op::remembers, "C", Requirement::me, "remembers(CONCEPT)"},
    {"remembers", Op::remembers, "Ce", Requirement::me, "remembers(CONCEPT, ENTITY)"},
    {"remembers_here", Op::remembers_here, "Cn", Requirement::me, "remembers_here(CONCEPT, RADIUS)"},
    {"count", Op::count, "L", Requirement::me, "count(NAME)"},
    {"influence", Op::influence, "L", Requirement::me, "influence(NAME)"},
    {"doing", Op::doing, "D", Requirement::me, "doing(NAME)"},
    {"doing", Op::seen_doing, "eA", Requirement::me, "doing(ENTITY, ACTION)"},
    {"exists", Op::exists, "e", Requirement::world, "exists(ENTITY)"},
    {"population", Op::population, "G", Requirement::world, "population(KIND)"},
    {"score", Op::score, "O", Requirement::inspection, "score(OPTION)"},
    {"belief_error", Op::belief_error, "e", Requirement::inspection, "belief_error(ENTITY)"},
    {"carrying", Op::carrying, "L", Requirement::me, "carrying(NAME)"},
    {"misplaced", Op::misplaced, "e", Requirement::me, "misplaced(ENTITY)"},
    {"held", Op::held, "e", Requirement::me, "held(ENTITY)"},
    {"progress", Op::progress, "", Requirement::me, "progress"},
    {"open_tasks", Op::open_tasks, "T", Requirement::nothing, "open_tasks(TASK)"},
    {"completed", Op::completed, "T", Requirement::nothing, "completed(TASK)"},
    {"ray", Op::ray, "Wn", Requirement::me, "ray(NAME, ANGLE)"},
    {"change", Op::change, "S", Requirement::nothing, "change(STAT)"},
    {"emitted", Op::emitted, "E", Requirement::history, "emitted(EVENT)"},
    {"emitted", Op::emitted, "Ee", Requirement::history, "emitted(EVENT, ENTITY)"},
});

struct PositionWord {
    std::string_view name;
    PositionExprType type;
};

constexpr auto position_words = std::to_array<PositionWord>({
    {"home", PositionExprType::home},
    {"point", PositionExprType::point},
    {"where", PositionExprType::where},
    {"likely", PositionExprType::likely},
    {"lowest", PositionExprType::lowest},
    {"highest", PositionExprType::highest},
    {"home_of", PositionExprType::home_of},
    {"route", PositionExprType::route},
});

SymbolKind role_of_argument(char code) {
    switch (code) {
        case 'C':
            return SymbolKind::concept_name;
        case 'L':
            return SymbolKind::label;
        case 'D':
            return SymbolKind::doing;
        case 'A':
            return SymbolKind::action;
        case 'O':
            return SymbolKind::option;
        case 'T':
            return SymbolKind::task;
        case 'S':
            return SymbolKind::stat;
        case 'E':
            return SymbolKind::event;
        default:
            return SymbolKind::group;
    }
}

/// Of the call whose '(' was just taken.
size_t count_arguments(Scanner ahead) {
    if (ahead.peek().text == ")") return 0;
    size_t count = 1;
    for (int open = 1; open > 0 && ahead.peek().type != Token::Type::end;) {
        const std::string_view text = ahead.take().text;
        if (text == "(") ++open;
        if (text == ")") --open;
        if (text == "," && open == 1) ++count;
    }
    return count;
}

bool takes_any_number(Op op) { return op == Op::min || op == Op::max; }

}  // namespace

std::vector<std::string> function_names() {
    std::vector<std::string> names;
    for (const Function& function : functions)
        if (names.empty() || names.back() != function.name) names.emplace_back(function.name);
    return names;
}

NodeIndex Compiler::call() {
    const Token word = scanner_.take();
    const auto* const named = std::ranges::find(functions, word.text, &Function::name);
    if (named == functions.end()) fail_unknown_word(word);
    const bool has_brackets = scanner_.accept("(");
    if (!has_brackets && named->usage != word.text) {
        if (language_.names.find(SymbolKind::stat, word.text)) fail_unknown_word(word);
        word.fail("this is a function; write " + std::string(named->usage));
    }
    const Function& function = has_brackets ? function_for(word) : *named;
    check_allowed(function, word);

    Node node{.op = function.op};
    for (size_t index = 0; index < function.arguments.size(); ++index) {
        if (index > 0) scanner_.expect(",");
        argument(function.arguments[index], node);
    }
    while (takes_any_number(node.op) && scanner_.peek().text == ",") {
        node.operands[0] = emit(node, word.from);
        scanner_.take();
        node.operands[1] = nested(&Compiler::disjunction);
    }
    if (has_brackets) scanner_.expect(")");
    if (node.op == Op::is && language_.rules.labels[node.name_as<LabelId>()].is_criterion) need_me(word);
    return emit(node, word.from);
}

const Function& Compiler::function_for(const Token& word) const {
    const size_t count = count_arguments(scanner_);
    std::string usages;
    for (const Function& function : functions) {
        if (function.name != word.text) continue;
        usages += (usages.empty() ? "" : " or ") + std::string(function.usage);
        if (function.op == Op::distance && at_position()) continue;
        if (count == function.arguments.size() || (count > 2 && takes_any_number(function.op))) return function;
    }
    word.fail("wrong number of arguments; write " + usages);
}

void Compiler::check_allowed(const Function& function, const Token& word) const {
    if (!scope_.allows_queries && is_query(function.op) && function.op != Op::hour && function.op != Op::random)
        word.fail(std::string(scope_.description) + " can read stats, x, y, hour and random(), but not " +
                  in_quotes(word.text));
    if (function.op == Op::change && !scope_.has_change)
        word.fail("'change' is what an event did, so it can be used only in 'synthesis'");
    if (function.needs == Requirement::world && !scope_.reads_world)
        word.fail(in_quotes(word.text) + " reads the true world, so it belongs in effects and 'expect', not in " +
                  std::string(scope_.description));
    if ((function.needs == Requirement::inspection || function.needs == Requirement::history) && !scope_.inspects_minds)
        word.fail(in_quotes(word.text) + " can be used only in 'expect'");
    if (function.needs == Requirement::me || function.needs == Requirement::inspection) need_me(word);
}

void Compiler::argument(char code, Node& node) {
    if (code == 'n') {
        const NodeIndex operand = nested(&Compiler::disjunction);
        node.operands[node.operand_count++] = operand;
    } else if (code == 'e') {
        node.subject = entity();
    } else if (code == 'p') {
        node.position_type = position_head(node.name);
        if (node.position_type != PositionExprType::point) return;
        argument('n', node);
        scanner_.expect(",");
        argument('n', node);
        if (scanner_.accept(",")) argument('n', node);
        scanner_.expect(")");
    } else if (code == 'W' && scanner_.peek_second().text == "," && scanner_.accept("wall")) {
        node.name = raw(none<LabelId>);
    } else {
        node.name = name(role_of_argument(code));
    }
}

bool Compiler::at_position() const {
    return scanner_.peek().text == "home" || scanner_.peek().text == "route" || scanner_.peek_second().text == "(";
}

/// Takes all of a place, but of a `point` only up to its '('.
PositionExprType Compiler::position_head(uint16_t& named) {
    const Token word = scanner_.take();
    const auto* const found = std::ranges::find(position_words, word.text, &PositionWord::name);
    if (found == position_words.end()) {
        std::vector<std::string> known;
        known.reserve(position_words.size());
        for (const PositionWord& position : position_words) known.emplace_back(position.name);
        const std::string nearest = suggestion(word.text, known);
        word.fail(in_quotes(word.text) + " is not a place" +
                  (nearest.empty() ? "; write home, route, point(X, Y), where(CONCEPT), likely(NAME), lowest(NAME), "
                                     "highest(NAME) or home_of(NAME)"
                                   : nearest));
    }
    if (found->type == PositionExprType::home || found->type == PositionExprType::route) return found->type;
    scanner_.expect("(");
    if (found->type == PositionExprType::point) return found->type;
    named = name(found->type == PositionExprType::where ? SymbolKind::concept_name : SymbolKind::label);
    scanner_.expect(")");
    return found->type;
}

PositionExpr Compiler::whole_position() {
    PositionExpr position{.text = std::string(scanner_.text())};
    position.type = position_head(position.name);
    if (position.type == PositionExprType::point) {
        position.x = expression();
        scanner_.expect(",");
        position.y = expression();
        if (scanner_.accept(",")) position.z = expression();
        scanner_.expect(")");
    }
    scanner_.expect_end();
    return position;
}

}  // namespace hearsay::loading
