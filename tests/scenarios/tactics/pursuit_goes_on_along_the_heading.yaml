# A hound loses a faster hare at the edge of its sight. It runs on the way that the hare went, and finds it resting.
format: 1
map: {size: [60, 40]}
stats: {bitten: {}}
actions: {bite: {duration: 500ms, effects: [target.bitten = 1]}}
behaviors: {hunt: {bite: {do: bite, target: hare}, rest: {do: idle, weight: 0.1}}}
kinds:
  hound: {speed: 2, sight: {range: 5, angle: 120}, behavior: hunt}
  hare: {speed: 6, stats: {bitten: 0}}
spawn:
  - {kind: hound, name: rex, at: [5, 20]}
  - {kind: hare, name: bun, at: [7, 20]}
script:
  - {at: 0s, as: bun, do: move, to: 'point(24, 20)'}
expect:
  - {at: 3s, as: rex, that: not sees(bun) and doing(bite)}
  - {by: 12s, that: bun.bitten}
