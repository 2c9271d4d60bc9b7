# The middle of a 2 m tile is out of any short reach. Actions, moves and a task's steps all go by its edge instead.
format: 1
map: {size: [30, 30], tile_size: 2}
stats: {life: {}}
actions:
  smash: {duration: 500ms, effects: [target.life -= 1]}
tasks:
  draw: {role: maid, steps: [{at: well, duration: 1s}]}
behaviors:
  wreck: {go: {do: smash, target: crate}}
  chores: {job: {do: work}, wait: {do: idle, weight: 0.1}}
kinds:
  crate: {blocks: true, known: common, stats: {life: 5}, dies_when: me.life <= 0}
  well: {blocks: true, known: common}
  bench: {tasks: [draw], spots: [{role: maid}]}
  ogre: {speed: 3, behavior: wreck}
  maid: {speed: 3, behavior: chores}
  cat: {speed: 3}
spawn:
  - {kind: crate, name: box, at: [11, 11]}
  - {kind: ogre, name: og, at: [3, 5]}
  - {kind: well, name: deep, at: [21, 21]}
  - {kind: bench, at: [15, 21]}
  - {kind: maid, at: [13, 21]}
  - {kind: cat, name: tom, at: [21, 29]}
script:
  - {at: 0s, as: tom, do: move, target: deep}
expect:
  - {by: 7s, as: og, that: not exists(box)}
  - {by: 5s, that: completed(draw) == 1}
  - {at: 4s, as: tom, that: distance(deep) < 1.9}
