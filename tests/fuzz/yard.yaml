# The world that fuzzed messages and expressions act on. Ids run from 1 in the order of `spawn`, and the avatar is 7.
format: 1
map:
  rows: |
    ............
    ....##......
    ....##..~~..
    ........~~..
    ............
stats:
  life: {min: 0, visible: true}
  hunger: {min: 0, max: 1}
  gold: {}
concepts:
  biter: {half_life: 4s, spreads: 0.8}
actions:
  bite: {range: 2, noise: 3, effects: [target.life -= 4]}
  graze: {effects: [me.hunger = 0, remove(target)]}
behaviors:
  hunter:
    kill: {do: bite, target: hare, consider: [{input: target.life, range: [20, 0]}]}
    search: {do: move, to: likely(hare), weight: 0.2}
  grazer:
    run: {do: flee, target: threat, weight: 3}
    shun: {do: move, to: where(biter), weight: 0.2, consider: [{input: me.gold}]}
    eat: {do: graze, target: plant, consider: [{input: me.hunger}]}
    chat: {do: tell, target: hare, if: remembers(biter)}
    fetch: {do: take, target: stick, if: not carrying(stick), weight: 0.3}
    amble: {do: wander, weight: 0.1}
kinds:
  plant: {known: on_sight}
  stick: {portable: true, known: common}
  hare:
    speed: 3
    stats: {life: 8, hunger: 0.3, gold: 1}
    drift: {hunger: 0.1}
    dies_when: me.life <= 0
    on_death: [spawn(stick)]
    sight: {range: 5, angle: 270}
    memory: {sightings: 4, associations: 2}
    criteria: {threat: 'remembers(biter, target)'}
    synthesis: {bite: [{remember: biter}]}
    behavior: grazer
  fox: {speed: 4, stats: {life: 30}, sight: {range: 8, trails: [hare]}, behavior: hunter}
  hero: {speed: 4, stats: {life: 50}}
players: {kind: hero, at: [1.5, 1.5], can: [bite]}
spawn:
  - {kind: hare, name: hazel, at: [2.5, 1.5]}
  - {kind: fox, name: red, at: [2.5, 3.5], facing: 270}
  - {kind: hare, name: bracken, at: [3.5, 0.5], respawn: 50ms}
  - {kind: plant, name: clover, at: [3.5, 3.5]}
  - {kind: stick, name: twig, at: [7.5, 0.5]}
  - {kind: plant, at: [10.5, 4.5]}
