# The world of the SDKs' and the viewer's tests: a walled yard, where a guard who sees a theft tells the cook.
# Tests add entities by appending lines, so `spawn` stays last.
format: 1
map:
  rows: |
    ....................
    ....................
    ..........#.........
    ..........#.........
    ..........#.........
    ....................
    ...~~...............
    ....................
    ....................
    ....................
stats:
  life: {min: 0, max: 100, visible: true}
  loot: {}
concepts:
  thief: {half_life: forever, spreads: 0.8}
actions:
  steal: {range: 2, effects: [me.loot += 1]}
considerations:
  near: {input: distance(target), range: [40, 0]}
behaviors:
  guard_life:
    report: {do: tell, target: cook, if: remembers(thief), weight: 2, consider: [near]}
    stand_guard: {do: idle}
  wait:
    rest: {do: idle}
  roam:
    stroll: {do: wander}
kinds:
  chest: {radius: 0.4}
  hero: {speed: 3.7, stats: {life: 50, loot: 0}}
  hen: {speed: 2, stats: {life: 5}, drift: {life: 0.5}, behavior: roam}
  cook: {sight: {range: 1}, behavior: wait}
  guard:
    speed: 4
    sight: {range: 30, angle: 360}
    synthesis: {steal: [{remember: thief}]}
    behavior: guard_life
players: {kind: hero, at: [8.5, 3.5], can: [steal]}
spawn:
  - {kind: guard, name: bram, at: [2.5, 1.5]}
  - {kind: cook, name: marta, at: [2.5, 4.5], facing: 180}
  - {kind: chest, name: chest, at: [9, 2.5]}
