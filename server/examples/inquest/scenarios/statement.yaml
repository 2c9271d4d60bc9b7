# Asked, a witness passes on whom she believes it was, and not where he is.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
spawn:
  - {kind: lamplighter, name: witness, at: [5, 5]}
  - {kind: urchin, name: asker, at: [7, 5], facing: 180}
  - {kind: merchant, name: culprit, at: [35, 15]}
script:
  - {at: 0s, effects: ['remember(witness, thief, culprit)']}
  - {at: 2s, as: asker, do: ask, target: witness}
expect:
  - {at: 1s, as: asker, that: not remembers(thief)}
  - {at: 3s, as: asker, that: 'abs(remembers(thief, culprit) - 0.9) < 0.01 and not knows(culprit)'}
