# An option's `sight` holds while it is on the stack, also above the leaf, and keeps the keys that it leaves out.
format: 1
map: {size: [40, 40]}
stats: {alert: {}}
behaviors:
  life:
    scan: {do: stand, if: me.alert, sight: {range: 15}}
    relax: {do: stand, weight: 0.1}
  stand: {still: {do: idle}}
kinds:
  guard: {stats: {alert: 0}, sight: {range: 5, angle: 90}, behavior: life}
  stone: {}
spawn:
  - {kind: guard, name: bors, at: [20, 20]}
  - {kind: stone, name: ahead, at: [30, 20]}
  - {kind: stone, name: behind, at: [18, 20]}
script:
  - {at: 1s, effects: [bors.alert = 1]}
  - {at: 2s, effects: [bors.alert = 0]}
expect:
  - {at: 900ms, as: bors, that: count(stone) == 0}
  - {at: 1.9s, as: bors, that: sees(ahead) and not knows(behind)}
  - {at: 3s, as: bors, that: knows(ahead) and not sees(ahead)}
