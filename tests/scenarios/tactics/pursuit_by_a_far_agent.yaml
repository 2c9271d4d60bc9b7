# With no player near, the hound still runs on the way that the hare went.
format: 1
detail: {}
map: {size: [60, 40]}
stats: {bitten: {}}
actions: {bite: {duration: 500ms, effects: [target.bitten = 1]}}
behaviors: {hunt: {bite: {do: bite, target: hare}, rest: {do: idle, weight: 0.1}}}
kinds:
  hound: {speed: 0.5, sight: {range: 8, angle: 120}, behavior: hunt}
  hare: {speed: 6, stats: {bitten: 0}}
spawn:
  - {kind: hound, name: rex, at: [5, 20]}
  - {kind: hare, name: bun, at: [11, 20]}
script:
  - {at: 5s, as: bun, do: move, to: 'point(25, 20)'}
expect:
  - {at: 8s, as: rex, that: distance(bun) > 15}
  - {by: 60s, that: bun.bitten}
