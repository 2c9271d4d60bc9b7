#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "core/math/position.hpp"

namespace hearsay {
class Terrain;
}

/// AI debugging: why an agent does what it does, as data that needs no Rulebook to read.
namespace hearsay::why {

struct Who {
    EntityId id = invalid_entity;
    std::string kind;
    std::string name;   ///< Its spawn name or its player's, if it has one.
    std::string truly;  ///< For an alias that is being worn, who wears it, in words.
};

enum class Source : uint8_t { did, felt, seen, heard, told, planted };

/// One link in the chain from a rumour back to its origin.
struct Telling {
    Who teller;
    std::optional<Source> source;  ///< How the teller learnt it; empty when the teller has forgotten or is gone.
    float age_s = 0;
    bool invented = false;  ///< The teller made it up.
    bool misheard = false;  ///< The hearer took it for something else.
    std::string said;       ///< The concept that was misheard, if the teller still holds it.
    std::string trust;      ///< The expression by which the hearer's `told` weighed it.
};

/// What became of a memory on its way from its origin. No mind can read it.
struct Provenance {
    bool invented = false, misheard = false;
};

struct Memory {
    std::string concept_name;
    Who actor, target;
    Position position;
    float strength = 0, age_s = 0;
    Source source = Source::seen;
    std::vector<Telling> tellers;  ///< For `told`: my informant, then theirs, and so on.
    Provenance provenance;
};

struct Belief {
    Who who;
    Position position;
    std::optional<Position> true_position;  ///< Empty when the entity is gone.
    std::string action;
    float age_s = 0;
    bool in_sight = false;
    bool shared = false;   ///< From common knowledge.
    bool missing = false;  ///< Looked for at `position`, and not found.
    Who holder;
    Who informant;  ///< If it was told.
    std::vector<Position> trail;
};

struct Factor {
    std::string name;  ///< The consideration's, or its input's text.
    float input = 0, output = 0;
};

enum class Verdict : uint8_t {
    chosen,
    outscored,
    gate,         ///< Its `if`, or its action's, is false.
    no_target,    ///< Nothing remembered fits.
    passed_over,  ///< Every candidate was recently absent or unreachable.
    no_place,     ///< Its `to` has no position, the agent is there, or it recently found no path.
    no_task,
    cooldown,
    timed_out,
    zero,
    committed,      ///< Another option's `commit` holds.
    nothing_to_do,  ///< Its behavior had nothing to do.
};

enum class PointVerdict : uint8_t { chosen, outscored, gate, unreachable };

/// A point that a position query tried.
struct ScoredPoint {
    Position position;
    float score = 0;
    PointVerdict verdict = PointVerdict::outscored;
};

/// An option, with its best target.
struct OptionScore {
    std::string name;
    std::string does;
    Who target;
    int candidates = 0;
    float weight = 1;
    std::string weight_rule;  ///< The expression that gave it, if one did.
    float score = 0;          ///< Before the running option's bonus.
    bool running = false;
    Verdict verdict = Verdict::outscored;
    std::string reason;  ///< The verdict as a clause, with its figures.
    std::vector<Factor> factors;
    std::vector<Memory> memories;  ///< Those that its target, `if`, `to` and factors read.
    std::vector<Belief> beliefs;
    std::vector<std::string> below;   ///< The options at any depth under its behavior.
    std::vector<ScoredPoint> points;  ///< Of its position query. The chosen one is first.
};

struct Level {
    std::string behavior;
    bool on_stack = true;  ///< False for a behavior that was tried and had nothing to do.
    bool secondary = false;
    std::vector<OptionScore> options;
};

struct Explanation {
    Who agent;
    float time_s = 0;  ///< Of the think.
    std::string action;
    Who target;
    bool ordered = false;  ///< A command or a script has replaced its own choice.
    std::string task;      ///< In words: the task that it holds, where, and how far along.
    std::vector<Level> levels;
    std::shared_ptr<const Terrain> terrain;  ///< Gives its positions their heights. Without one they have none.
    std::vector<std::string> notes;  ///< In words: its owner, what is attached to it, its speed, route and waits.
};

/// Samples of a heat or influence map, row by row.
struct Field {
    std::string name;  ///< As written: `likely(prey)`, `influence(wolf)`.
    Vec2 origin;       ///< The centre of the first sample.
    float step_m = 1;
    int width = 0, height = 0;
    std::vector<float> values;
};

struct Ray {
    float heading_degrees = 0;
    float distance_m = 0;  ///< The rays' range, when the sector is empty.
    std::string hit;       ///< A kind, `wall`, or nothing.
};

/// A debug view of the world as one agent believes it.
struct MindPicture {
    Explanation explanation;
    float sight_range_m = 0, sight_angle_degrees = 0;
    std::vector<Ray> rays;
    std::vector<Belief> beliefs;
    std::vector<Memory> memories;
    std::vector<Field> fields;
    std::vector<Position> path;
};

struct Holder {
    EntityId agent = invalid_entity;
    float strength = 0;
    Source source = Source::seen;
    EntityId informant = invalid_entity;
    EntityId actor = invalid_entity;
    Provenance provenance;
};

/// The text that `hearsay why` prints.
std::string describe(const Explanation& explanation);

/// Why `option` was not chosen. Throws InputError when the explanation has no such option.
std::string describe_not(const Explanation& explanation, const std::string& option);

}  // namespace hearsay::why
