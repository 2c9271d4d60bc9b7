# A blocker that cannot be used is a wall. A path already planned goes round it, and takes the short way when it falls.
format: 1
map:
  rows: |
    ....................
    ....................
    ..................#.
    .################.#.
    ....................
stats: {up: {}, life: {}}
actions:
  chop: {effects: [target.life -= 1]}
behaviors:
  errand: {go: {do: move, to: 'point(17.5, 4.5)'}}
  siege: {hack: {do: chop, target: stockade}}
kinds:
  barricade: {stats: {up: 0}, blocks: me.up}
  stockade: {stats: {life: 3}, blocks: true, dies_when: me.life <= 0}
  maid: {speed: 2, behavior: errand}
  raider: {speed: 4, sight: {range: 9, angle: 360}, behavior: siege}
spawn:
  - {kind: barricade, name: west, at: [0.5, 3.5]}
  - {kind: barricade, name: gap, at: [17.5, 3.5]}
  - {kind: barricade, name: east, at: [19.5, 3.5], stats: {up: 1}}
  - {kind: maid, name: ann, at: [10.5, 2.5]}
  - {kind: stockade, name: fence, at: [4.5, 0.5]}
  - {kind: raider, at: [9.5, 1.5]}
script:
  - {at: 1s, effects: [gap.up = 1]}
  - {at: 3s, effects: [gap.up = 0]}
expect:
  - {at: 1s, that: ann.x > 12}
  - {at: 3s, that: ann.x < 9}
  - {by: 9s, that: ann.x > 17 and ann.y > 4}
  - {by: 4s, that: not exists(fence)}
