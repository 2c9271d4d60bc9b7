# The current target is taken in beyond `attention`, and never gives up its slot.
format: 1
map: {size: [60, 10]}
actions: {stare: {range: 30, duration: 1h}}
behaviors: {watch: {fix: {do: stare, target: king}}}
kinds:
  cat: {sight: {range: 20, angle: 360, attention: 2}, memory: {sightings: 2}, behavior: watch}
  king: {speed: 1}
  fly: {}
spawn:
  - {kind: cat, name: tom, at: [5, 5]}
  - {kind: king, name: rex, at: [15, 5]}
  - {kind: fly, name: a, at: [50, 5]}
  - {kind: fly, name: b, at: [50, 6]}
script:
  - {at: 1s, effects: ['teleport(a, 6, 5)', 'teleport(b, 5, 7)']}
  - {at: 2s, effects: ['teleport(rex, 55, 5)']}
expect:
  - {during: [500ms, 1.95s], as: tom, that: sees(rex)}
  - {at: 3s, as: tom, that: knows(rex) and not sees(rex) and sees(a) and not knows(b)}
