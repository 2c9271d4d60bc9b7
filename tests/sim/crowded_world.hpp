#pragma once

#include <string>
#include <utility>
#include <vector>

namespace hearsay {

/// Large enough that the work of a reload is spread over ticks, and with memories of every sort.
inline const std::string crowded_world = R"(
map: {size: [400, 400]}
stats: {life: {min: 0, max: 100, visible: true}, gold: {}}
concepts: {bully: {half_life: 20s, spreads: 0.5}}
actions: {shove: {range: 4, cooldown: 2s, effects: [target.life -= 1]}}
behaviors:
  bicker:
    push: {do: shove, target: folk, if: random() < 0.1, weight: 2}
    roam: {do: wander}
kinds:
  stone: {}
  folk:
    speed: 2
    think_rate: 1
    stats: {life: 90, gold: 3}
    sight: {range: 8, angle: 360}
    memory: {sightings: 16, associations: 8}
    synthesis: {shove: [{remember: bully}]}
    behavior: bicker
spawn:
  - {kind: stone, count: 1000}
  - {kind: folk, count: 6000}
)";

/// Edits to it that change what minds hold.
inline const std::vector<std::pair<std::string, std::string>> edits_to_memories = {
    {"gold: {}", "gold: {visible: true}"},
    {"half_life: 20s", "half_life: 2s"},
    {"concepts: {", "concepts: {awe: {half_life: 1s}, "},
    {"kinds:\n", "kinds:\n  ash: {}\n"},
    {"sightings: 16, associations: 8", "sightings: 3, associations: 1"}};

}  // namespace hearsay
