# A far walker goes round by the ramp to the deck above it, and keeps pace with a near one that went a second before.
format: 1
detail: {}
map: {file: decks.obj, up: z}
kinds:
  walker: {speed: 2}
  near_walker: {extends: walker, detail: near}
spawn:
  - {kind: near_walker, name: first, at: [6, 2, 40]}
  - {kind: walker, name: second, at: [6, 2, 40]}
script:
  - {at: 0s, effects: ['teleport(second, 10, 5, 40)']}
  - {at: 0s, as: first, do: move, to: 'point(10, 4, 42.5)'}
  - {at: 1.05s, effects: ['teleport(second, 6, 2, 40)']}
  - {at: 1.05s, as: second, do: move, to: 'point(10, 4, 42.5)'}
expect:
  - {during: [2s, 25s], as: second, that: distance(first) < 2.5}
  - {by: 15s, that: second.z > 41 and second.z < 41.5}
  - {at: 25s, that: second.z == 42.5 and abs(second.x - 10) < 0.7}
