# A witness sees where the actor acted, not where the effects put it.
format: 1
map: {size: [60, 10]}
actions: {blink: {effects: ['teleport(me, 55, 5)']}}
kinds: {guard: {sight: {range: 8}}, mage: {speed: 3}}
spawn: [{kind: guard, name: g, at: [2, 5]}, {kind: mage, name: m, at: [5, 5]}]
script: [{at: 1s, as: m, do: blink}]
expect: [{at: 2s, as: g, that: belief_error(m) > 40}]
