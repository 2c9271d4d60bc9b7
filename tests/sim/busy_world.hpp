#pragma once

#include "sim/test_world.hpp"

namespace hearsay {

/// A little of everything, with enough agents that each phase is spread over threads.
inline const std::string busy_world = R"(
map:
  rows: |
    ........................................
    ........................................
    ......########..............~~~~........
    .............#..............~~~~........
    .............#..........................
    .............#.......#..................
    .....................#..................
    .....................#......######......
    ....~~~..............#..................
    ....~~~.................................
    ..............#####.....................
    ........................................
    ..............................#.........
    .....#........................#.........
    .....#........................#.........
    ........................................
stats:
  life: {min: 0, visible: true}
  hunger: {min: 0, max: 1}
  size: {visible: true}
concepts:
  biter: {half_life: 4s, spreads: 0.8}
  mourned: {half_life: forever}
actions:
  bite: {range: 2, duration: 300ms, cooldown: 500ms, noise: 3, effects: [target.life -= 4]}
  graze: {duration: 200ms, effects: [me.hunger = 0, remove(target)]}
  sigh: {cooldown: 2s}
behaviors:
  hunter:
    prowl: {do: hunt, if: me.hunger > 0.1, commit: 1s, sight: {angle: 200}}
    roam: {do: wander, weight: 0.1}
  hunt:
    kill: {do: bite, target: prey, timeout: 2s, cooldown: 300ms, consider: [{input: target.life, range: [20, 0], cache: 1s}]}
    search: {do: move, to: likely(prey), weight: 0.2}
  grazer:
    run: {do: flee, target: threat, weight: 3, consider: [{input: distance(target), range: [4, 0]}]}
    eat: {do: graze, target: plant, consider: [{input: me.hunger}, {input: distance(target), range: [9, 0]}]}
    chat: {do: tell, target: hare, if: remembers(biter), cooldown: 1s, weight: 0.6}
    fetch: {do: take, target: stick, if: not carrying(stick), weight: 0.3}
    amble: {do: wander, weight: 0.1}
  habits:
    breathe: {do: sigh, if: random() < 0.1}
kinds:
  plant: {known: on_sight}
  stick: {portable: true, known: common}
  well: {known: at_start, stats: {size: 3}}
  bones: {lifetime: 2s}
  hare:
    radius: 0.2
    speed: 3
    stats: {life: 8, hunger: 0.3}
    drift: {hunger: 0.1}
    dies_when: me.life <= 0
    on_death: [spawn(bones)]
    sight: {range: 5, angle: 270, attention: 6, forget: 2s}
    memory: {sightings: 12, associations: 4}
    criteria: {threat: {if: 'remembers(biter, target)', cache: 500ms}}
    synthesis: {bite: [{remember: biter}], death: [{remember: mourned}]}
    behavior: grazer
    secondary: habits
  fox:
    speed: 4
    stats: {life: 30, hunger: 0.5}
    sight: {range: 8, trails: [hare]}
    memory: {sightings: 100}
    far_think: {beyond: 10, rate: 2}
    criteria: {prey: 'is(target, hare)'}
    behavior: hunter
  hero: {speed: 4, stats: {life: 50}}
players: {kind: hero, at: [2, 1], can: [bite]}
spawn:
  - {kind: hare, count: 270, respawn: 1s}
  - {kind: fox, count: 30}
  - {kind: fox, name: red, at: [20, 1]}
  - {kind: plant, count: 60, respawn: 500ms}
  - {kind: stick, count: 8}
  - {kind: well, count: 2}
)";

}  // namespace hearsay
