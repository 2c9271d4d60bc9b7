# The hare vanishes as it runs east. The hound searches to the east, looks about, and then passes it over.
format: 1
map: {size: [60, 60]}
actions: {bite: {duration: 500ms}}
behaviors: {hunt: {bite: {do: bite, target: hare}, rest: {do: idle, weight: 0.1}}}
kinds:
  hound: {speed: 4, sight: {range: 8, angle: 120}, behavior: hunt}
  hare: {speed: 4}
spawn:
  - {kind: hound, name: rex, at: [5, 20]}
  - {kind: hare, name: bun, at: [9, 20]}
script:
  - {at: 0s, as: bun, do: move, to: 'point(50, 20)'}
  - {at: 1s, as: bun, do: idle}
  - {at: 1s, effects: ['teleport(bun, 5, 55)']}
expect:
  - {during: [0s, 9s], that: abs(rex.y - 20) < 0.5}
  - {during: [0.5s, 4s], as: rex, that: doing(bite)}
  - {during: [6s, 9s], as: rex, that: doing(rest) and me.x > 19 and me.x < 24}
