#pragma once

#include <optional>
#include <string_view>

#include "core/limits.hpp"
#include "rules/functions/descriptor.hpp"
#include "rules/language/node_list.hpp"
#include "rules/language/scanner.hpp"
#include "rules/language/scope.hpp"
#include "rules/language/symbol_table.hpp"

namespace hearsay::loading {

/// The world that a text is compiled for. Only its stats and labels need be complete.
struct CompileContext {
    const Rulebook& rules;
    const SymbolTable& names;
    const Limits& limits;
};

struct Overload;

/// The expression parser and compiler, by recursive descent. Every method throws ExpressionError.
class Compiler {
public:
    /// `salt` distinguishes this text's random() calls from those of an equal text elsewhere.
    Compiler(std::string_view text, const CompileContext& language, const Scope& scope, uint64_t salt);

    Expression whole_expression();
    PositionExpr whole_position();
    Effect whole_effect();

    /// An entity or a position, as an expression whose root is an Op::place.
    Expression whole_place();

private:
    // compiler.cpp: operators from the lowest precedence to the highest, and then their operands.
    Expression expression();
    Expression finished();
    NodeIndex nested(NodeIndex (Compiler::*rule)());
    NodeIndex disjunction();
    NodeIndex conjunction();
    NodeIndex negation();
    NodeIndex comparison();
    NodeIndex entity_comparison();
    NodeIndex sum();
    NodeIndex product();
    NodeIndex signed_term();
    NodeIndex term();
    NodeIndex property();
    NodeIndex place_coordinate();
    std::optional<Op> take_builtin_property();
    NodeIndex emit(Node node, size_t from);
    NodeIndex emit(Op op, NodeIndex left, NodeIndex right);

    // subjects.cpp: entities and names, and whether the scope allows them.
    bool skips_entity(Scanner& ahead) const;
    bool at_who() const;
    bool at_entity() const;
    bool takes_owner(Scanner& scanner) const;
    Subject entity();
    Subject recalled_entity();
    Subject plain_entity();
    bool needs_mind(const Node& node) const;
    uint16_t name(SymbolKind role);
    void need_me(const Token& asker) const;
    [[noreturn]] void fail_unknown_word(const Token& word) const;

    // functions.cpp
    NodeIndex call();
    const Overload& choose_overload(const std::vector<Overload>& named, const Token& word) const;
    void check_allowed(const Overload& overload, const Token& word) const;
    void argument(functions::Arg type, Node& node);
    bool at_position() const;
    bool at_place_word() const;
    bool at_place_argument() const;
    NodeIndex place();
    Expression place_expression();
    PositionExprType position_head(uint16_t& named);

    // effects.cpp
    void assignment(Effect& effect);
    void effect_call(Effect& effect);
    void spawn_arguments(Effect& effect, const Token& word);
    void memory_arguments(Effect& effect);
    void push_arguments(Effect& effect, const Token& word);
    void face_arguments(Effect& effect);
    void tell_arguments(Effect& effect);
    void noise_arguments(Effect& effect, const Token& word);
    void emit_arguments(Effect& effect);
    bool at_entity_argument() const;

    Scanner scanner_;
    CompileContext language_;
    Scope scope_;
    uint64_t salt_;
    NodeList nodes_;
    uint64_t depth_ = 0;
};

/// Such as `distance` and `hour`.
std::vector<std::string> function_names();

/// Those that are written without brackets, such as `hour`.
std::vector<std::string> bare_function_names();

}  // namespace hearsay::loading
