#include "core/text/user_text.hpp"
#include "rules/language/compiler.hpp"
#include "rules/yaml/diagnostic_sink.hpp"

namespace hearsay::loading {
namespace {

Subject::Who pronoun(std::string_view word, const Scope& scope) {
    if (word == "teller" && scope.has_teller) return Subject::Who::teller;
    if (word == "me") return Subject::Who::me;
    if (word == "target") return Subject::Who::target;
    if (word == "actor") return Subject::Who::actor;
    if (word == "other") return Subject::Who::other;
    return Subject::Who::absent;
}

}  // namespace

/// Takes an entity's words from `ahead`, without checking them. False if no entity starts there.
bool Compiler::skips_entity(Scanner& ahead) const {
    const std::string_view word = ahead.take().text;
    if (word == "who" && ahead.accept("(")) {
        while (ahead.peek().type != Token::Type::end && ahead.take().text != ")") continue;
    } else if (pronoun(word, scope_) == Subject::Who::absent && !language_.names.row_of(SymbolKind::spawn_name, word)) {
        return false;
    }
    takes_owner(ahead);
    return true;
}

bool Compiler::at_who() const { return scanner_.peek().text == "who" && scanner_.peek_second().text == "("; }

/// Whether a bare entity follows: not one whose stat is read, nor a function that shares a spawn's name.
bool Compiler::at_entity() const {
    Scanner ahead = scanner_;
    return skips_entity(ahead) && ahead.peek().text != "." && ahead.peek().text != "(";
}

/// In a world that has a stat named `owner`, `X.owner` is that stat.
bool Compiler::takes_owner(Scanner& scanner) const {
    if (scanner.peek().text != "." || scanner.peek_second().text != "owner" ||
        language_.names.find(SymbolKind::stat, "owner"))
        return false;
    scanner.take();
    scanner.take();
    return true;
}

Subject Compiler::entity() {
    const Subject subject = plain_entity();
    const Token word = scanner_.peek_second();
    if (!takes_owner(scanner_)) return subject;
    if (!scope_.has_owners) word.fail(std::string(scope_.description) + " can read only 'me', and not its owner");
    if (const Token again = scanner_.peek_second(); takes_owner(scanner_))
        again.fail("an owner's owner cannot be named");
    return {Subject::Who::owner, subject.who, subject.name};
}

Subject Compiler::recalled_entity() {
    const Token word = scanner_.take();
    need_me(word);
    if (!scope_.has_owners || !scope_.reads_mind || !scope_.allows_queries)
        word.fail("'who' cannot be used in " + std::string(scope_.description));
    scanner_.expect("(");
    const Subject subject = Subject::recalled_by(ConceptId{name(SymbolKind::concept_name)});
    scanner_.expect(")");
    return subject;
}

Subject Compiler::plain_entity() {
    if (at_who()) return recalled_entity();
    if (scanner_.peek().type != Token::Type::word) scanner_.fail_expecting("an entity, such as 'me'");
    const Token word = scanner_.take();
    const Subject::Who who = pronoun(word.text, scope_);
    if (who == Subject::Who::me) need_me(word);
    if (who == Subject::Who::target && !scope_.has_target)
        word.fail("there is no 'target' in " + std::string(scope_.description));
    if (who == Subject::Who::actor && !scope_.has_actor)
        word.fail("'actor' exists only in 'synthesis', 'told' and 'on_death'");
    if (who == Subject::Who::other && !scope_.has_other)
        word.fail("'other' exists only in effects under 'each', in 'on_touch' and in 'hidden_when'");
    if (who != Subject::Who::absent) return {who};

    const std::optional<uint32_t> spawn = language_.names.row_of(SymbolKind::spawn_name, word.text);
    if (spawn && scope_.has_spawn_names) return {.who = Subject::Who::named, .name = SpawnNameId{*spawn}};

    std::vector<std::string> known{"me", "target", "actor"};
    if (scope_.has_other) known.emplace_back("other");
    if (scope_.has_spawn_names) {
        const std::vector<std::string> spawns = language_.names.names_of(SymbolKind::spawn_name);
        known.insert(known.end(), spawns.begin(), spawns.end());
    }
    std::string hint = suggestion(word.text, known);
    if (hint.empty() && !scope_.has_spawn_names) hint = "; spawn names can be used only in 'script' and 'expect'";
    if (word.text == "teller") hint = "; 'teller' exists only in 'told'";
    if (word.text == "aim") hint = "; 'aim' is a place";
    if (language_.names.find(SymbolKind::label, word.text))
        hint = "; to test what an entity is, write is(ENTITY, " + printable(word.text) + ")";
    word.fail("no entity is named " + in_quotes(word.text) + hint);
}

uint16_t Compiler::name(SymbolKind role) {
    // A '-' after a stat subtracts.
    if (role == SymbolKind::stat && scanner_.peek().type != Token::Type::word) scanner_.fail_expecting("a stat");
    const Token word = role == SymbolKind::stat ? scanner_.take() : scanner_.take_name();
    const std::optional<uint16_t> index = language_.names.find(role, word.text);
    if (!index) word.fail(language_.names.unknown(role, word.text));
    return *index;
}

void Compiler::need_me(const Token& asker) const {
    if (!scope_.has_me) asker.fail(in_quotes(asker.text) + " needs to know who 'me' is; add 'as' to this line");
}

/// Whether only a mind can answer the node.
bool Compiler::needs_mind(const Node& node) const {
    const Rulebook& rules = language_.rules;
    if (node.op == Op::doing) {
        const auto activity = node.name_as<ActivityTagId>();
        return std::ranges::count(rules.actions, activity, &Action::activity_tag) == 0 &&
               std::ranges::count(rules.tasks, activity, &Task::activity_tag) == 0;
    }
    if (functions::has_argument(node, functions::Arg::label) && rules.labels[node.name_as<LabelId>()].is_criterion)
        return true;
    return (node.op >= Op::sees && node.op <= Op::influence) || node.op == Op::progress || node.op == Op::ray ||
           (node.position_type >= PositionExprType::where && node.position_type <= PositionExprType::route);
}

void Compiler::fail_unknown_word(const Token& word) const {
    if (scanner_.peek().text == "(")
        word.fail("no function is named " + in_quotes(word.text) + suggestion(word.text, function_names()));
    if (language_.names.find(SymbolKind::stat, word.text))
        word.fail("say whose stat this is, as in 'me." + printable(word.text) + "'");
    std::vector<std::string> known = language_.names.names_of(SymbolKind::spawn_name);
    if (!scope_.has_spawn_names) known.clear();
    known.insert(known.end(), {"me", "target", "actor"});
    for (const std::string& bare : bare_function_names()) known.push_back(bare);
    known.insert(known.end(), {"true", "false", "not"});
    word.fail("unknown name " + in_quotes(word.text) + suggestion(word.text, known));
}

}  // namespace hearsay::loading
