// Compiler: calls of functions, and position expressions. The functions themselves are in rules/functions.
#include <algorithm>
#include <array>

#include "core/text/user_text.hpp"
#include "rules/language/compiler.hpp"
#include "rules/yaml/diagnostic_sink.hpp"

namespace hearsay::loading {

using functions::Arg;
using functions::Context;

/// One signature of a function. Where a name has several, the arguments decide.
struct Overload : functions::Signature {
    Op op;
    Context context;
};

namespace {

std::vector<Overload> all_overloads() {
    std::vector<Overload> overloads;
    for (auto index = raw(first_function); index < raw(Op::end); ++index) {
        const functions::FunctionInfo& info = functions::info_of(Op{index});
        for (const functions::Signature& signature : info.signatures)
            if (!signature.usage().empty()) overloads.push_back({signature, Op{index}, info.context});
    }
    return overloads;
}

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
    {"aim", PositionExprType::aim},
    {"offset", PositionExprType::offset},
    {"candidate", PositionExprType::candidate},
});

/// Nothing for an argument that is not a name.
std::optional<SymbolKind> symbol_kind_of(Arg argument) {
    switch (argument) {
        case Arg::concept_name:
            return SymbolKind::concept_name;
        case Arg::label:
            return SymbolKind::label;
        case Arg::kind_or_tag:
        case Arg::kind_or_tag_or_wall:
            return SymbolKind::group;
        case Arg::activity:
            return SymbolKind::doing;
        case Arg::action:
            return SymbolKind::action;
        case Arg::option:
            return SymbolKind::option;
        case Arg::task:
            return SymbolKind::task;
        case Arg::stat:
            return SymbolKind::stat;
        case Arg::event:
            return SymbolKind::event;
        case Arg::terrain:
            return SymbolKind::terrain;
        case Arg::number:
        case Arg::numbers:
        case Arg::entity:
        case Arg::position:
        case Arg::place:
            break;
    }
    return std::nullopt;
}

Node place_of(Subject entity) {
    return {.op = Op::place, .position_type = PositionExprType::entity, .subject = entity};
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

}  // namespace

std::vector<std::string> function_names() {
    std::vector<std::string> names;
    for (const Overload& overload : all_overloads())
        if (std::ranges::count(names, overload.name()) == 0) names.emplace_back(overload.name());
    return names;
}

std::vector<std::string> bare_function_names() {
    std::vector<std::string> names;
    for (const Overload& overload : all_overloads())
        if (overload.is_bare_word()) names.emplace_back(overload.name());
    return names;
}

NodeIndex Compiler::call() {
    const Token word = scanner_.take();
    std::vector<Overload> named = all_overloads();
    std::erase_if(named, [&](const Overload& overload) { return overload.name() != word.text; });
    if (named.empty()) fail_unknown_word(word);
    const bool has_brackets = scanner_.accept("(");
    if (!has_brackets && !named.front().is_bare_word()) {
        if (language_.names.find(SymbolKind::stat, word.text)) fail_unknown_word(word);
        word.fail("this is a function; write " + std::string(named.front().usage()));
    }
    const Overload& overload = has_brackets ? choose_overload(named, word) : named.front();
    check_allowed(overload, word);

    Node node{.op = overload.op};
    if (overload.takes(Arg::place) && overload.arguments().size() == 1)
        node.operands[node.operand_count++] = emit(place_of({Subject::Who::me}), word.from);
    for (size_t index = 0; index < overload.arguments().size(); ++index) {
        if (index > 0) scanner_.expect(",");
        argument(overload.arguments()[index], node);
    }
    while (overload.takes(Arg::numbers) && scanner_.peek().text == ",") {
        node.operands[0] = emit(node, word.from);
        scanner_.take();
        node.operands[1] = nested(&Compiler::disjunction);
    }
    if (has_brackets) scanner_.expect(")");
    // A criterion belongs to the kind of `me`.
    if (overload.takes(Arg::label) && language_.rules.labels[node.name_as<LabelId>()].is_criterion) need_me(word);
    return emit(node, word.from);
}

const Overload& Compiler::choose_overload(const std::vector<Overload>& named, const Token& word) const {
    const size_t count = count_arguments(scanner_);
    const bool gives_position = at_position() && std::ranges::any_of(named, [](const Overload& it) {
                                    return it.takes(Arg::position) || it.takes(Arg::place);
                                });
    std::string usages;
    for (const Overload& overload : named) {
        usages += (usages.empty() ? "" : " or ") + std::string(overload.usage());
        if (gives_position && overload.takes(Arg::entity)) continue;
        const size_t wanted = overload.arguments().size();
        if (count == wanted || (count > wanted && overload.takes(Arg::numbers))) return overload;
    }
    word.fail("wrong number of arguments; write " + usages);
}

void Compiler::check_allowed(const Overload& overload, const Token& word) const {
    const Context context = overload.context;
    if (context != Context::everywhere && !scope_.allows_queries)
        word.fail(std::string(scope_.description) + " can read stats, x, y, hour and random(), but not " +
                  in_quotes(word.text));
    if (context == Context::synthesis && !scope_.has_change)
        word.fail(in_quotes(word.text) + " is what an event did, so it can be used only in 'synthesis'");
    if (context == Context::told && !scope_.has_teller)
        word.fail(in_quotes(word.text) + " is the strength of what is told, so it can be used only in 'told'");
    if (context == Context::truth && !scope_.reads_world)
        word.fail(in_quotes(word.text) + " reads the true world, so it belongs in effects and 'expect', not in " +
                  std::string(scope_.description));
    if ((context == Context::inspection || context == Context::history) && !scope_.inspects_minds)
        word.fail(in_quotes(word.text) + " can be used only in 'expect'");
    if (context == Context::with_me || context == Context::inspection) need_me(word);
}

void Compiler::argument(Arg type, Node& node) {
    if (type == Arg::kind_or_tag_or_wall && scanner_.peek_second().text == "," && scanner_.accept("wall")) {
        node.name = raw(none<LabelId>);
    } else if (const std::optional<SymbolKind> symbol_kind = symbol_kind_of(type)) {
        node.name = name(*symbol_kind);
    } else if (type == Arg::entity) {
        node.subject = entity();
    } else if (type == Arg::place) {
        const NodeIndex operand = nested(&Compiler::place);
        node.operands[node.operand_count++] = operand;
    } else if (type == Arg::position) {
        node.position_type = position_head(node.name);
        const bool is_offset = node.position_type == PositionExprType::offset;
        if (node.position_type != PositionExprType::point && !is_offset) return;
        if (is_offset) {
            argument(Arg::entity, node);
            scanner_.expect(",");
        }
        argument(Arg::number, node);
        scanner_.expect(",");
        argument(Arg::number, node);
        if (!is_offset && scanner_.accept(",")) argument(Arg::number, node);
        scanner_.expect(")");
    } else {
        const NodeIndex operand = nested(&Compiler::disjunction);
        node.operands[node.operand_count++] = operand;
    }
}

bool Compiler::at_position() const {
    return scanner_.peek().text == "home" || scanner_.peek().text == "route" || at_place_word() ||
           (scanner_.peek_second().text == "(" && !at_who());
}

/// `aim` or `candidate`. Where spawns can be named, one that has such a name keeps it.
bool Compiler::at_place_word() const {
    const std::string_view word = scanner_.peek().text;
    return (word == "aim" || word == "candidate") &&
           !(scope_.has_spawn_names && language_.names.row_of(SymbolKind::spawn_name, word));
}

/// An entity or a position by itself, and not the start of a number.
bool Compiler::at_place_argument() const {
    return at_entity_argument() || (at_position() && scanner_.peek_second().text != "." &&
                                    std::ranges::count(position_words, scanner_.peek().text, &PositionWord::name) > 0);
}

NodeIndex Compiler::place() {
    const Token word = scanner_.peek();
    if (!at_position()) return emit(place_of(entity()), word.from);
    Node node{.op = Op::place};
    argument(Arg::position, node);
    if (node.position_type != PositionExprType::point && node.position_type != PositionExprType::offset) need_me(word);
    return emit(node, word.from);
}

Expression Compiler::place_expression() {
    place();
    return finished();
}

Expression Compiler::whole_place() {
    Expression compiled = place_expression();
    if (scanner_.peek().type != Token::Type::end)
        scanner_.fail_expecting("just an entity or a place, such as 'target'");
    return compiled;
}

/// Consumes a whole position expression, but a `point` or an `offset` only up to its '('.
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
                                     "highest(NAME), home_of(NAME) or offset(X, FORWARD, RIGHT)"
                                   : nearest));
    }
    if (found->type == PositionExprType::aim && !scope_.has_aim)
        word.fail("'aim' exists only in the effects of an action that has 'aim: point'");
    if (found->type == PositionExprType::candidate && !scope_.has_candidate)
        word.fail("'candidate' exists only in the 'if' and the 'consider' of a position query, written in place");
    if (found->type == PositionExprType::aim || found->type == PositionExprType::candidate) return found->type;
    if (found->type == PositionExprType::home || found->type == PositionExprType::route) return found->type;
    scanner_.expect("(");
    if (found->type == PositionExprType::point || found->type == PositionExprType::offset) return found->type;
    named = name(found->type == PositionExprType::where ? SymbolKind::concept_name : SymbolKind::label);
    scanner_.expect(")");
    return found->type;
}

PositionExpr Compiler::whole_position() {
    Node node{.op = Op::place};
    argument(Arg::position, node);
    emit(node, 0);
    scanner_.expect_end();
    return {node.position_type, finished(), std::string(scanner_.text())};
}

}  // namespace hearsay::loading
