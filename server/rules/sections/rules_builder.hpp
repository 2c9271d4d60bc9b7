#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "rules/language/compiler.hpp"
#include "rules/rulebook.hpp"
#include "rules/sections/keys.hpp"
#include "rules/yaml/value.hpp"

namespace hearsay::loading {

/// Which times make sense for a key.
enum class TimeConstraint : uint8_t { finite, or_forever, positive_or_forever };

/// What was written where either a number or an expression may be.
struct NumberOrExpression {
    double constant = 0;
    Expression rule;  ///< Empty for a constant.
};

/// The state of a load: the Rulebook so far, and readers for the values that depend on it.
struct RulesBuilder {
    explicit RulesBuilder(const Limits& world_limits) : limits(world_limits) {}

    const Limits& limits;
    DiagnosticSink sink;
    YamlDocuments documents;
    Rulebook rules;
    SymbolTable names;

    // What the checks need to know that the Rulebook does not keep.
    std::map<std::pair<KindId, LabelId>, Location> criteria_at;
    std::set<ConceptId> concepts_read, concepts_planted;
    std::set<KindId> parents;
    std::set<KindId> launched;              ///< By a `spawn` with `toward`, or with `on_touch`.
    std::set<ActionId> actions_with_range;  ///< One that was written, and is not the default.

    /// `none<Id>` when the value is left out or wrong.
    template <class Id>
    Id id(SymbolKind role, const Value& name) const {
        return static_cast<Id>(index(role, name));
    }

    /// Throws InputError when the table is full.
    template <class Id, class Row>
    Id add_row(Table<Id, Row>& table, Row row, const Value& cause) {
        if (table.size() + 1 >= raw(none<Id>)) refuse_row(cause);
        return table.add(std::move(row));
    }

    /// Rounded to the nearest tick. A positive time is at least one tick.
    Ticks ticks(const Value& time, TimeConstraint allowed, Ticks fallback) const;
    std::optional<double> seconds(const Value& time, TimeConstraint allowed) const;

    Expression expression(const Value& text, const Scope& scope);

    /// `fallback` is the constant for a value that is left out, is wrong or varies.
    NumberOrExpression amount(const Value& value, Range range, double fallback, const Scope& scope);

    /// The same for a time, in seconds. `constant` is in ticks.
    NumberOrExpression time_amount(const Value& time, TimeConstraint allowed, Ticks if_varying, const Scope& scope);

    /// An entity or a position. Empty when it is left out or wrong.
    Expression place(const Value& text, const Scope& scope);

    PositionExpr position_expr(const Value& text, const Scope& scope);
    Effects effects(const Value& list, const Scope& scope);

    /// From a list of kinds and tags.
    KindSet kinds(const Value& list) const;

    /// An action that can be performed, unlike `seen`, `death` and `every`.
    ActionId performable(const Value& name) const;

private:
    uint32_t index(SymbolKind role, const Value& name) const;
    void refuse_row(const Value& cause) const;
    void note_read(Subject subject);
    void note_reads(const Expression& expression);
    bool is_mistyped_number(const std::string& text) const;
    Effect effect_line(const Value& line, const Scope& scope);
    Effect effect_group(const Value& body, Scope scope);
    void read_outcomes(const Value& list, const Scope& scope, Effect& group);

    template <class Result>
    Result compile(const Value& text, const Scope& scope, Result (Compiler::*rule)(), std::string_view expected);
};

}  // namespace hearsay::loading
