#include <set>
#include <vector>

#include "core/text/user_text.hpp"
#include "rules/language/compiler.hpp"
#include "rules/yaml/diagnostic_sink.hpp"

namespace hearsay::loading {

Effect Compiler::whole_effect() {
    Effect effect;
    const Token first = scanner_.peek();
    if (scanner_.peek_second().text == "." || at_who()) {
        assignment(effect);
    } else if (scanner_.peek_second().text == "(") {
        effect_call(effect);
    } else {
        first.fail("an effect changes a stat, as in 'me.life -= 1', or is a call such as 'remove(target)'");
    }
    scanner_.expect_end();
    return effect;
}

void Compiler::assignment(Effect& effect) {
    effect.subject = entity();
    scanner_.expect(".");
    const Token word = scanner_.peek();
    const std::optional<Op> property = take_builtin_property();
    if (property == Op::facing) word.fail("a facing cannot be assigned; write face(ENTITY, DEGREES)");
    if (property == Op::speed) word.fail("a speed cannot be assigned; make the kind's 'speed' an expression of a stat");
    if (property) word.fail("a place cannot be assigned; write teleport(ENTITY, X, Y)");
    effect.stat = StatId{name(SymbolKind::stat)};
    if (scanner_.accept("+=")) {
        effect.type = Effect::Type::add;
    } else if (scanner_.accept("-=")) {
        effect.type = Effect::Type::subtract;
    } else if (!scanner_.accept("=")) {
        scanner_.fail_expecting("'=', '+=' or '-='");
    }
    effect.value = expression();
}

void Compiler::effect_call(Effect& effect) {
    const Token word = scanner_.take();
    scanner_.expect("(");
    if (word.text == "remove" || word.text == "announce") {
        effect.type = word.text == "remove" ? Effect::Type::remove : Effect::Type::announce;
        effect.subject = entity();
    } else if (word.text == "spawn") {
        spawn_arguments(effect, word);
    } else if (word.text == "remember" || word.text == "forget") {
        effect.type = word.text == "remember" ? Effect::Type::remember : Effect::Type::forget;
        memory_arguments(effect);
    } else if (word.text == "emit") {
        emit_arguments(effect);
    } else if (word.text == "tell") {
        tell_arguments(effect);
    } else if (word.text == "noise") {
        noise_arguments(effect, word);
    } else if (word.text == "push") {
        push_arguments(effect, word);
    } else if (word.text == "face") {
        face_arguments(effect);
    } else if (word.text == "teleport") {
        effect.type = Effect::Type::teleport;
        effect.subject = entity();
        scanner_.expect(",");
        effect.value = expression();
        scanner_.expect(",");
        effect.y = expression();
        if (scanner_.accept(",")) effect.z = expression();
    } else if (word.text == "reveal") {
        effect.type = Effect::Type::reveal;
        effect.subject = entity();
        scanner_.expect(",");
        effect.agent = entity();
    } else {
        const std::vector<std::string> known{"remove", "spawn", "teleport", "announce", "reveal", "remember",
                                             "forget", "emit",  "push",     "face",     "tell",   "noise"};
        word.fail("no effect is named " + in_quotes(word.text) + suggestion(word.text, known));
    }
    scanner_.expect(")");
}

void Compiler::spawn_arguments(Effect& effect, const Token& word) {
    effect.type = Effect::Type::spawn;
    effect.kind = KindId{name(SymbolKind::kind)};
    std::set<std::string_view> given;
    while (scanner_.accept(",")) {
        const Token key = scanner_.peek();
        if (!scanner_.accept("at") && !scanner_.accept("owner") && !scanner_.accept("toward"))
            scanner_.fail_expecting("'at:', 'owner:' or 'toward:'");
        if (!given.insert(key.text).second) key.fail(in_quotes(key.text) + " is given twice");
        scanner_.expect(":");
        if (key.text == "at") effect.set_centre(place_expression());
        if (key.text == "owner") effect.owner = entity();
        if (key.text == "toward") effect.reference = place_expression();
    }
    if (given.contains("at")) return;
    need_me(word);
    effect.subject = {Subject::Who::me};
}

void Compiler::push_arguments(Effect& effect, const Token& word) {
    effect.type = Effect::Type::push;
    effect.subject = entity();
    scanner_.expect(",");
    effect.value = expression();
    if (!scanner_.accept(",")) return need_me(word);
    if (!scanner_.accept("from")) scanner_.fail_expecting("'from:'");
    scanner_.expect(":");
    effect.reference = place_expression();
}

void Compiler::face_arguments(Effect& effect) {
    effect.type = Effect::Type::face;
    effect.subject = entity();
    scanner_.expect(",");
    if (at_place_argument()) {
        effect.reference = place_expression();
    } else {
        effect.value = expression();
    }
}

void Compiler::memory_arguments(Effect& effect) {
    effect.agent = entity();
    scanner_.expect(",");
    effect.concept_id = ConceptId{name(SymbolKind::concept_name)};
    if (effect.type == Effect::Type::forget && scanner_.peek().text != ",") return;
    scanner_.expect(",");
    effect.subject = entity();
    if (effect.type == Effect::Type::remember && scanner_.accept(",")) effect.value = expression();
}

/// A name that is both a concept and a label means the concept.
void Compiler::tell_arguments(Effect& effect) {
    effect.type = Effect::Type::tell;
    effect.subject = entity();
    scanner_.expect(",");
    effect.agent = entity();
    scanner_.expect(",");
    const Token word = scanner_.take_name();
    const SymbolTable& names = language_.names;
    if (const std::optional<uint16_t> id = names.find(SymbolKind::concept_name, word.text)) {
        effect.concept_id = ConceptId{*id};
    } else if (const std::optional<uint16_t> label = names.find(SymbolKind::label, word.text)) {
        effect.topic = LabelId{*label};
    } else {
        std::vector<std::string> known = names.names_of(SymbolKind::concept_name);
        std::ranges::copy(names.names_of(SymbolKind::label), std::back_inserter(known));
        word.fail("no concept, kind, tag or criterion is named " + in_quotes(word.text) + suggestion(word.text, known));
    }
    if (!scanner_.accept(",")) return;
    if (!scanner_.accept("about")) scanner_.fail_expecting("'about:'");
    if (effect.topic != none<LabelId>) word.fail("a lie needs a concept, and " + in_quotes(word.text) + " is not one");
    scanner_.expect(":");
    effect.about = entity();
}

void Compiler::noise_arguments(Effect& effect, const Token& word) {
    need_me(word);
    effect.type = Effect::Type::noise;
    effect.subject = {Subject::Who::me};
    effect.action = ActionId{name(SymbolKind::action)};
    scanner_.expect(",");
    effect.value = expression();
}

void Compiler::emit_arguments(Effect& effect) {
    effect.type = Effect::Type::emit;
    effect.event = scanner_.take_name().text;
    while (scanner_.accept(",")) {
        const size_t from = scanner_.peek().from;
        EmitArgument& argument = effect.arguments.emplace_back();
        if (at_entity_argument()) {
            argument.entity = entity();
        } else {
            argument.number = expression();
        }
        argument.text = scanner_.text().substr(from, scanner_.end_of_last() - from);
    }
}

/// An entity by itself, and not the start of a comparison.
bool Compiler::at_entity_argument() const {
    Scanner ahead = scanner_;
    return skips_entity(ahead) && (ahead.peek().text == "," || ahead.peek().text == ")");
}

}  // namespace hearsay::loading
