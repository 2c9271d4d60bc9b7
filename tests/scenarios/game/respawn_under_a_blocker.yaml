# What starts on a stall comes back there, though the stall has shut its tile since.
format: 1
map: {size: [20, 20]}
kinds:
  stall: {blocks: true}
  loaf: {}
spawn: [{kind: stall, at: [5.5, 5.5]}, {kind: loaf, name: l, at: [5.5, 5.5], respawn: 1s}]
script: [{at: 1s, effects: [remove(l)]}]
expect: [{at: 0s, that: population(loaf) == 1}, {at: 5s, that: population(loaf) == 1}]
