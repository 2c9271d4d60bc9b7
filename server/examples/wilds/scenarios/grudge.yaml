# Wolves leave a player alone, until he strikes one. Then the wolf that saw it joins in, and the one that only heard
# it through the rock does not.
format: 1
include: [../rules.yaml]
map:
  rows: |
    ..........#...
    ..........#...
    ..........#...
    ..........#...
    ..........#...
spawn:
  - {kind: ranger, name: hunter, at: [4, 2.5]}
  - {kind: wolf, name: victim, at: [5, 2.5], stats: {hunger: 0}}
  - {kind: wolf, name: witness, at: [9, 2.5], facing: 180, stats: {hunger: 0}}
  - {kind: wolf, name: stranger, at: [12, 2.5], facing: 180, stats: {hunger: 0}}
script:
  - {at: 0s, as: victim, do: idle}
  - {at: 0s, as: hunter, do: attack, target: victim}
expect:
  - {at: 500ms, as: witness, that: not doing(avenge)}
  - {by: 2s, as: witness, that: 'remembers(attacked_ally, hunter) and doing(avenge)'}
  - {by: 4s, that: hunter.life < 100}
  - {during: [0s, 4s], as: stranger, that: 'not is(hunter, enemy)'}
