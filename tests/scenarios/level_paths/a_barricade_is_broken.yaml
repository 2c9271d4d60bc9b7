# A barricade fills the only doorway, so there is no path. It is struck from its near side, and then the way is open.
format: 1
map: {file: yard.obj, up: z}
stats: {life: {}}
actions:
  chop: {range: 0.5, effects: [target.life -= 1]}
kinds:
  barricade: {stats: {life: 1}, blocks: true, size: [3, 2, 2], dies_when: me.life <= 0}
  walker: {speed: 2}
spawn:
  - {kind: barricade, name: logs, at: [0, 0, 10]}
  - {kind: walker, name: ann, at: [-6, 3, 10]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(5, 0, 10)'}
  - {at: 1s, as: ann, do: move, to: 'point(-1.9, 0, 10)'}
  - {at: 4s, as: ann, do: chop, target: logs}
  - {at: 5s, as: ann, do: move, to: 'point(5, 0, 10)'}
expect:
  - {at: 950ms, that: ann.x == -6 and ann.y == 3}
  - {by: 4.5s, that: population(barricade) == 0}
  - {at: 10s, that: ann.x > 4.5}
