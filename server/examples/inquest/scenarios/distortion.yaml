# The drunkard is told of a theft, and passes on a murder.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
spawn:
  - {kind: townsman, name: talker, at: [5, 5]}
  - {kind: drunkard, name: sot, at: [8, 5]}
  - {kind: urchin, name: hearer, at: [15, 5]}
  - {kind: merchant, name: culprit, at: [35, 15]}
script:
  - {at: 0s, effects: ['remember(talker, thief, culprit)']}
expect:
  - {by: 20s, as: hearer, that: who(murderer) == culprit}
  - {during: [0s, 20s], as: sot, that: not remembers(thief)}
