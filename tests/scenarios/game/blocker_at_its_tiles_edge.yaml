# This barricade stands at the far edge of the tile that it shuts, so the raider cannot come within 1 m of it.
format: 1
map:
  rows: |
    ##########
    ..........
    ##########
stats: {life: {}}
actions:
  chop: {effects: [target.life -= 1]}
behaviors:
  siege: {hack: {do: chop, target: barricade}}
kinds:
  barricade: {stats: {life: 3}, blocks: true, dies_when: me.life <= 0}
  raider: {speed: 4, sight: {range: 9, angle: 360}, behavior: siege}
spawn:
  - {kind: barricade, name: fence, at: [4, 1.5]}
  - {kind: raider, name: rolf, at: [9.5, 1.5]}
expect:
  - {by: 3s, as: rolf, that: not exists(fence)}
