#include <vector>

#include "core/spelling.hpp"
#include "rules/language/compiler.hpp"
#include "rules/yaml/findings.hpp"

namespace hearsay::loading {

Effect Compiler::whole_effect() {
    Effect effect{.text = std::string(scanner_.text())};
    const Token first = scanner_.peek();
    if (scanner_.peek_second().text == ".") {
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
    if (scanner_.peek().text == "x" || scanner_.peek().text == "y")
        scanner_.peek().fail("a place cannot be assigned; write teleport(ENTITY, X, Y)");
    effect.stat = StatId{name(Role::stat)};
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
        need_me(word);
        effect.type = Effect::Type::spawn;
        effect.subject = {Subject::Who::me};
        effect.kind = KindId{name(Role::kind)};
    } else if (word.text == "teleport") {
        effect.type = Effect::Type::teleport;
        effect.subject = entity();
        scanner_.expect(",");
        effect.value = expression();
        scanner_.expect(",");
        effect.y = expression();
    } else if (word.text == "reveal") {
        effect.type = Effect::Type::reveal;
        effect.subject = entity();
        scanner_.expect(",");
        effect.agent = entity();
    } else {
        const std::vector<std::string> known{"remove", "spawn", "teleport", "announce", "reveal"};
        word.fail("no effect is named " + in_quotes(word.text) + suggestion(word.text, known));
    }
    scanner_.expect(")");
}

}  // namespace hearsay::loading
