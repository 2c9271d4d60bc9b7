# One who sees the theft knows of it. One who faces away does not.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
spawn:
  - {kind: strongbox, name: box, at: [5, 5]}
  - {kind: hero, name: culprit, at: [6, 5]}
  - {kind: urchin, name: looking, at: [10, 5], facing: 180}
  - {kind: urchin, name: turned_away, at: [10, 8], facing: 0}
script:
  - {at: 1s, as: culprit, do: steal, target: box}
expect:
  - {at: 4s, as: looking, that: who(thief) == culprit}
  - {at: 4s, as: turned_away, that: not remembers(thief)}
