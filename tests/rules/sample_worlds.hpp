#pragma once

#include <string>
#include <utility>
#include <vector>

#include "rules/loader.hpp"

namespace hearsay {

// A test's own sections go between these, and so start on line 2.
inline const std::string world_opening = "format: 1\n";
inline const std::string world_closing = "\nmap: {size: [9, 9]}\n";

inline LoadedRules load_files(FileContents contents, Limits limits = {}, std::vector<MapObject> objects = {}) {
    Files files(std::move(contents), limits);
    return load_rules("w.yaml", files, [&](const MapSource&) { return objects; });
}

/// A world of `sections` and a small map.
inline FileContents world_of(const std::string& sections) {
    return {{"w.yaml", world_opening + sections + world_closing}};
}

inline Rulebook rules_of(const std::string& sections) { return load_files(world_of(sections)).rules; }

/// One "file:line:column: message" a line.
inline std::string listed(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& one : diagnostics) {
        text += (text.empty() ? "" : "\n") + one.where.file + ":" + std::to_string(one.where.line) + ":" +
                std::to_string(one.where.column) + ": " + one.message;
    }
    return text;
}

/// Empty when it loads.
inline std::string errors_of(FileContents contents, Limits limits = {}, std::vector<MapObject> objects = {}) {
    try {
        load_files(std::move(contents), limits, std::move(objects));
    } catch (const InputError& error) {
        return listed(error.diagnostics());
    }
    return {};
}

inline std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int time = 0; time < times; ++time) all += text;
    return all;
}

/// Uses every section.
inline const std::string full_world = R"(format: 1
seed: 18446744073709551615
tick_rate: 10
map:
  rows: |
    ..#.
    .~..
stats:
  life: {min: 0, max: 100, visible: true}
  hunger:
concepts:
  attacker: {strength: 0.5, half_life: 5s, spreads: 0.8}
actions:
  bite: {range: 1.5, duration: 250ms, if: target.life > 0, effects: [target.life -= 10, 'teleport(me, 1, me.y)']}
considerations:
  near: {input: distance(target), range: [30, 0], curve: {type: polynomial, power: 2}, cache: 1s}
behaviors:
  life:
    roam: {do: wander, weight: 0.1, if: me.hunger < 1}
    feed: {do: hunt, target: prey, weight: 2, timeout: 1min, sight: {angle: 360}}
    job: {do: work, pick: nearest, within: 8, weight: 2}
  hunt:
    kill: {do: bite, consider: [near, {input: random(), curve: {points: [[0, 0], [1, 1]]}}]}
    search: {do: move, to: where(attacker)}
  ambush:
    lurk: {do: idle}
tasks:
  dine: {role: animal, steps: [{duration: 3s}, {at: bowl, duration: 2s}], then: dine}
  tidy: {role: wolf, type: return, items: bowl}
kinds:
  fox: {extends: wolf, tags: [sly], sight: {angle: 90}, stats: {life: 5}, replace: {hunt: ambush}}
  wolf:
    tags: [animal]
    speed: 5
    stats: {life: 60}
    drift: {hunger: 0.02}
    dies_when: me.life <= 0
    on_death: [spawn(bowl)]
    sight: {range: 20, notices: [animal]}
    far_think: {beyond: 50, rate: 1}
    criteria:
      prey: {if: 'is(target, animal) and not is(target, wolf)', cache: 2s}
    synthesis:
      bite: [{if: target == me, remember: attacker}]
    behavior: life
  hare: {tags: [animal], rays: {count: 3}, steering: {net: nets/hare.net, predator: wolf}}
  bowl: {known: common, portable: true, use_time: 1s, stand_at: [0, 1], on_use: [me.hunger = 0]}
  table: {tasks: [dine], spots: [{role: animal, at: [1, 0], prop: bowl, prepare: 500ms}]}
spawn:
  - {kind: wolf, name: fang, at: [0.5, 0.5], stats: {life: 7}}
  - {kind: hare, count: 010, area: [0, 0, 2, 1], respawn: 30s}
players: {kind: hare, can: [bite]}
script:
  - {at: 2s, effects: [fang.life = 1]}
  - {at: 1.04s, as: fang, do: move, to: 'point(1, 2)'}
expect:
  - {by: 3s, as: fang, that: score(roam) > 0}
  - {during: [1s, 2s], that: exists(fang)}
)";

}  // namespace hearsay
