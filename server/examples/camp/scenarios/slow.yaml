# Two bandits charge from the same distance. The one that frost struck comes at under half the speed, until it thaws.
format: 1
include: [../rules.yaml]
map: {size: [40, 40]}
spawn:
  - {kind: hero, name: frosty, at: [20, 5]}
  - {kind: bandit, name: cold, at: [9, 5]}
  - {kind: hero, name: fiery, at: [20, 35]}
  - {kind: bandit, name: warm, at: [9, 35]}
script:
  - {at: 0.5s, as: frosty, do: frost, target: cold}
  - {at: 0s, as: fiery, do: fireball, target: warm}
  - {at: 1.4s, effects: ['teleport(cold, 9, 5)', 'teleport(warm, 9, 35)']}  # Back to the mark, if they strolled.
  - {at: 3s, as: frosty, do: move, to: 'point(35, 5)'}
expect:
  - {at: 3.5s, that: cold.x < 13.5 and warm.x > 16}
  - {at: 5.5s, that: cold.x < 17.5}
  - {at: 7.5s, that: cold.x > 23}
