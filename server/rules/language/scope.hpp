#pragma once

#include <string_view>

namespace hearsay::loading {

/// What an expression may name and ask, which depends on where it is written.
struct Scope {
    std::string_view description;  ///< Ends a sentence such as "there is no 'actor' in ...".
    bool has_me = true;
    bool has_target = false;
    bool has_actor = false;
    bool has_spawn_names = false;
    bool reads_hidden_stats = false;  ///< Of other entities.
    bool reads_world = false;         ///< `exists` and `population`.
    bool inspects_minds = false;      ///< `score` and `belief_error`.
    bool has_other = false;
    bool has_aim = false;
    bool has_candidate = false;
    bool has_change = false;
    bool has_teller = false;
    bool has_owners = true;      ///< And `who`, which may also name another body.
    bool reads_mind = true;      ///< That of `me`.
    bool allows_queries = true;  ///< Beyond stats, coordinates, `hour` and `random()`.
};

namespace scopes {

constexpr Scope thought{.description = "a thought", .has_target = true};
constexpr Scope position_query{.description = "a thought", .has_target = true, .has_candidate = true};
constexpr Scope synthesis{.description = "a thought", .has_target = true, .has_actor = true, .has_change = true};

constexpr Scope told{.description = "a thought", .has_target = true, .has_actor = true, .has_teller = true};
constexpr Scope gain{.description = "'gain'", .has_target = true, .reads_hidden_stats = true};
/// Observers evaluate it while `me` thinks, so it cannot read that mind.
constexpr Scope hidden_when{
    .description = "'hidden_when'", .reads_hidden_stats = true, .has_other = true, .reads_mind = false};
/// For expressions that are evaluated for all bodies in parallel, and so may read no other body.
constexpr Scope own(std::string_view description) { return {.description = description, .has_owners = false}; }

constexpr Scope dies_when = own("'dies_when'");
constexpr Scope bound{.description = "a stat's 'min' or 'max'", .has_owners = false, .allows_queries = false};
constexpr Scope start{.description = "a starting stat", .reads_hidden_stats = true, .allows_queries = false};
constexpr Scope every{
    .description = "'every', unless the kind is 'attached'", .reads_hidden_stats = true, .reads_world = true};
constexpr Scope effects{
    .description = "these effects", .has_target = true, .reads_hidden_stats = true, .reads_world = true};
constexpr Scope on_touch{
    .description = "'on_touch'", .reads_hidden_stats = true, .reads_world = true, .has_other = true};
constexpr Scope on_death{
    .description = "'on_death'", .has_actor = true, .reads_hidden_stats = true, .reads_world = true};
constexpr Scope typed_effects{.description = "these effects",
                              .has_target = true,
                              .has_spawn_names = true,
                              .reads_hidden_stats = true,
                              .reads_world = true};

constexpr Scope script(bool has_as) {
    return {.description = "a script",
            .has_me = has_as,
            .has_spawn_names = true,
            .reads_hidden_stats = true,
            .reads_world = true};
}

constexpr Scope expectation(bool has_as) {
    Scope scope = script(has_as);
    scope.description = "'expect'";
    scope.inspects_minds = true;
    return scope;
}

}  // namespace scopes
}  // namespace hearsay::loading
