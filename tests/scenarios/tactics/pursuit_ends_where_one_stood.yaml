# An archer goes to where the hare stood, though it could shoot from afar, and passes it over there at once.
format: 1
map: {size: [60, 60]}
actions: {shoot: {range: 12, duration: 500ms}}
behaviors: {hunt: {shoot: {do: shoot, target: hare}, rest: {do: idle, weight: 0.1}}}
kinds:
  archer: {speed: 4, sight: {range: 12, angle: 120}, behavior: hunt}
  hare: {speed: 4}
spawn:
  - {kind: archer, name: robin, at: [5, 20]}
  - {kind: hare, name: bun, at: [13, 20]}
script:
  - {at: 1s, effects: ['teleport(bun, 5, 55)']}
expect:
  - {at: 1s, that: robin.x == 5}
  - {during: [3.6s, 7s], as: robin, that: 'doing(rest) and distance(point(13, 20)) < 1'}
