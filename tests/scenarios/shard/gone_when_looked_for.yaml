# What cannot move is known to be gone once its place is seen empty. What can move might only have left.
format: 1
map: {size: [40, 10]}
kinds:
  deer: {sight: {range: 6, angle: 360}}
  seer: {extends: deer, memory: {forget_removed: true}}
  fern: {}
  hare: {speed: 1}
spawn:
  - {kind: deer, name: doe, at: [5, 5]}
  - {kind: seer, name: sybil, at: [5, 6]}
  - {kind: fern, name: frond, at: [8, 5]}
  - {kind: hare, name: bun, at: [8, 6]}
script:
  - {at: 1s, effects: ['teleport(doe, 30, 5)', 'teleport(sybil, 30, 6)']}
  - {at: 2s, effects: [remove(frond), remove(bun)]}
  - {at: 4s, effects: ['teleport(doe, 5, 5)']}
expect:
  - {at: 3s, as: doe, that: knows(frond) and knows(bun)}
  - {at: 1.9s, as: sybil, that: knows(frond) and knows(bun)}
  - {at: 2s, as: sybil, that: not knows(frond) and not knows(bun)}
  - {at: 4.5s, as: doe, that: not knows(frond) and knows(bun)}
