# A player questions both witnesses, and names the thief to the constable.
format: 1
include: [../inquest.yaml]
spawn:
  - {kind: hero, name: player, at: [24, 15]}
script:
  - {at: 100s, as: player, do: move, target: lamplighter}
  - {at: 115s, as: player, do: ask, target: lamplighter}
  - {at: 120s, as: player, do: move, target: widow}
  - {at: 140s, as: player, do: ask, target: widow}
  - {at: 160s, as: player, do: move, to: 'point(32, 17)'}
  - {at: 180s, as: player, do: accuse, target: corvin}
expect:
  - {at: 175s, as: constable, that: who(thief) == edda}
  - {by: 240s, that: corvin.sentence > 0}
  - {during: [0s, 240s], that: edda.sentence == 0}
