# The hare is off to one side of where the search ends, outside a cone that looks straight ahead.
format: 1
map: {size: [60, 60]}
stats: {bitten: {}}
actions: {bite: {duration: 500ms, effects: [target.bitten = 1]}}
behaviors: {hunt: {bite: {do: bite, target: hare}, rest: {do: idle, weight: 0.1}}}
kinds:
  hound: {speed: 4, sight: {range: 6, angle: 60}, behavior: hunt}
  hare: {speed: 4, stats: {bitten: 0}}
spawn:
  - {kind: hound, name: rex, at: [5, 20]}
  - {kind: hare, name: bun, at: [9, 20]}
script:
  - {at: 0s, as: bun, do: move, to: 'point(50, 20)'}
  - {at: 1s, as: bun, do: idle}
  - {at: 1s, effects: ['teleport(bun, 21, 25)']}
expect:
  - {during: [1.3s, 3.8s], as: rex, that: not sees(bun)}
  - {by: 9s, that: bun.bitten}
