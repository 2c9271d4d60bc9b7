# An observation replaces an older one within `merge`. Each expires on its own, and the sighting goes with the last.
format: 1
map: {size: [60, 10]}
kinds:
  fox: {think_rate: 20, sight: {range: 20, angle: 360, trails: [hare], merge: 3, forget: 5s}}
  hare: {speed: 1}
  vole: {speed: 1}
spawn:
  - {kind: fox, name: red, at: [2, 5]}
  - {kind: hare, name: bun, at: [5, 5]}
  - {kind: vole, name: tiny, at: [5, 8]}
script:
  - {at: 1s, effects: ['teleport(bun, 7.5, 5)', 'teleport(tiny, 15, 8)']}
  - {at: 2s, effects: ['teleport(bun, 15, 5)']}
  - {at: 4s, effects: ['teleport(bun, 55, 5)']}
expect:
  - {at: 1.9s, as: red, that: observations(bun) == 1 and observations(tiny) == 1}
  - {at: 6.9s, as: red, that: observations(bun) == 2}
  - {at: 7.1s, as: red, that: observations(bun) == 1}
  - {at: 9.1s, as: red, that: not knows(bun)}
