# A position is 32-bit, and still equals the number that it was given.
format: 1
map: {size: [10, 10]}
kinds: {stall: {}}
spawn: [{kind: stall, name: booth, at: [5.1, 5]}]
expect: [{at: 1s, that: booth.x == 5.1}]
