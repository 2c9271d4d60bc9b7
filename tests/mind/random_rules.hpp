#pragma once

#include "sim/test_world.hpp"

namespace hearsay {

/// Writes worlds whose minds follow random rules.
class RandomRules {
public:
    explicit RandomRules(uint64_t seed) : rng_(seed) {}

    std::string world() {
        std::string yaml = R"(
map: {size: [24, 24]}
stats: {life: {visible: true}, mood: {}}
concepts: {foe: {half_life: 150ms}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, ninth: {}}
actions: {poke: {range: 3, if: target.life > 1, effects: [target.life -= 1, me.mood = random()]}}
spawn: [{kind: imp, count: 12}, {kind: mouse, count: 60}, {kind: rock, count: 50}, {kind: well, count: 60}]
kinds:
  mouse: {speed: 1, stats: {life: 3}, tags: [beast]}
  rock: {}
  well: {known: common, stats: {life: 6 * random()}}
  imp:
    tags: [beast]
    speed: 3
    stats: {life: 9, mood: 0.5}
    sight: {range: 14, angle: 250, attention: 90, forget: 1s, notices: [beast, rock]}
    memory: {sightings: 100, common: 12}
    synthesis: {poke: [{remember: foe}, {remember: ninth, about: target}]}
    behavior: level0
)";
        yaml += "    criteria: {odd: {if: '" + number(2) + "'" + maybe(4, ", cache: 300ms") + "}}\nbehaviors:\n";
        knows_criterion_ = true;
        for (int level = 0; level < 3; ++level) {
            yaml += "  level" + std::to_string(level) + ":\n";
            for (int index = 0; index < 5; ++index) yaml += "    o" + std::to_string(index) + ": " + option(level);
        }
        return yaml;
    }

private:
    std::string one_of(std::initializer_list<const char*> texts) { return pick(rng_, texts); }
    std::string maybe(int one_in, const std::string& text) { return rng_.below(one_in) == 0 ? text : ""; }

    std::string number(int depth) {
        if (knows_criterion_ && rng_.below(10) == 0) return one_of({"is(target, odd)", "count(odd)"});
        if (depth == 0)
            return one_of({"0",
                           "0.5",
                           "2",
                           "me.mood",
                           "target.life",
                           "target.x",
                           "target.y",
                           "distance(target)",
                           "last_seen(target)",
                           "sees(target)",
                           "knows(target)",
                           "is(target, beast)",
                           "random()",
                           "is(target, rock)",
                           "remembers(foe, target)",
                           "remembers(ninth, target)",
                           "held(target)",
                           "misplaced(target)",
                           "9",
                           "remembers(foe)",
                           "doing(target, poke)",
                           "observations(target)",
                           "(target == me)",
                           "remembers_here(foe, target.life)"});
        std::string text = one_of(
            {"A",       "(A + B)",   "(A - B)",   "(A * B)",           "(A / B)",   "(A < B)",        "(A <= B)",
             "(A > B)", "(A >= B)",  "(A == B)",  "(A != B)",          "(A and B)", "(A or B)",       "(not A)",
             "(-A)",    "min(A, B)", "max(A, B)", "(A < if(B, 2, C))", "abs(A)",    "clamp(A, 0, B)", "if(A, B, C)"});
        for (const char operand : {'A', 'B', 'C'})
            if (const size_t at = text.find(operand); at != std::string::npos) text.replace(at, 1, number(depth - 1));
        return text;
    }

    std::string consideration() {
        std::string text = "{input: '" +
                           (rng_.below(3) == 0 ? one_of({"distance(target)", "distance(target)", "me.mood", "random()"})
                                               : number(rng_.below(3))) +
                           "', range: ";
        text += one_of({"[0, 1]", "[20, 0]", "[-3, 9]"}) + ", curve: ";
        text += one_of({"linear", "logistic", "normal", "sine", "logit", "{type: polynomial, power: 2}",
                        "{type: polynomial, power: 5, shift_y: 0.1}", "{type: linear, slope: -0.5, shift_y: 1}",
                        "{type: polynomial, power: 0.5, shift_y: 0.1}", "{points: [[0, 1], [0.3, 0.2], [1, 1]]}"});
        return text + maybe(6, ", cache: 400ms") + "}, ";
    }

    std::string option(int level) {
        const bool descends = level < 2 && rng_.below(3) == 0;
        std::string text =
            "{do: " + (descends ? "level" + std::to_string(level + 1) : one_of({"poke", "flee", "move"}));
        // Lower down, an option may go by the target that it inherits.
        if (level == 0 || rng_.below(3) > 0) text += ", target: " + one_of({"odd", "beast", "rock", "imp", "well"});
        text += ", weight: " +
                (rng_.below(6) == 0 ? "'0.5 + me.mood * " + number(1) + "'" : one_of({"0.8", "1", "1", "1.25", "2"}));
        text += maybe(3, ", if: '" + number(2) + "'");
        for (const char* time : {", commit: 500ms", ", timeout: 700ms", ", cooldown: 300ms"}) text += maybe(5, time);
        text += ", consider: [";
        for (int count = rng_.below(4); count > 0; --count) text += consideration();
        return text + "]}\n";
    }

    TestRandom rng_;
    bool knows_criterion_ = false;
};

}  // namespace hearsay
