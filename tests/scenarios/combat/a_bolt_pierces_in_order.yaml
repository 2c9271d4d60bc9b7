# A fast bolt meets each body once, nearest first, never its owner, and ends at the wall.
format: 1
map:
  rows: |
    ......~~..........#.....
stats: {hit: {}, hits: {}}
kinds:
  body: {speed: 1, stats: {hit: 0}}
  bolt: {speed: 900, radius: 0.05, stats: {hits: 0}, on_touch: [me.hits += 1, other.hit += me.hits]}
spawn:
  - {kind: body, name: caster, at: [1, 0.5]}
  - {kind: body, name: second, at: [14, 0.5]}
  - {kind: body, name: first, at: [10, 0.5]}
  - {kind: body, name: sheltered, at: [21, 0.5]}
script:
  - {at: 1s, as: caster, effects: ['spawn(bolt, toward: second, owner: me)']}
expect:
  - {at: 2s, that: caster.hit == 0 and first.hit == 1 and second.hit == 2 and sheltered.hit == 0}
  - {at: 2s, that: population(bolt) == 0}
