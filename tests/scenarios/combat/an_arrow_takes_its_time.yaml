format: 1
map: {size: [30, 10]}
stats: {hits: {}}
kinds:
  body: {speed: 2, stats: {hits: 0}}
  arrow: {speed: 10, radius: 0.05, on_touch: [other.hits += 1]}
spawn:
  - {kind: body, name: ann, at: [2, 5]}
  - {kind: body, name: bob, at: [12, 5]}
script:
  - {at: 0s, as: ann, effects: ['spawn(arrow, toward: bob, owner: me)']}
expect:
  - {at: 900ms, that: bob.hits == 0}
  - {at: 2s, that: bob.hits == 1 and population(arrow) == 1}
  - {at: 3s, that: bob.hits == 1 and population(arrow) == 0}
