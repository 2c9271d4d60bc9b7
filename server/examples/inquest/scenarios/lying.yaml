# The thief names his rival. The hearer believes it, and the liar does not.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
spawn:
  - {kind: rogue, name: cheat, at: [33, 12], facing: 180, stats: {loot: 50}}
  - {kind: urchin, name: dupe, at: [30, 12]}
  - {kind: merchant, name: innocent, at: [3, 3]}
script:
  - {at: 0s, effects: ['remember(cheat, rival, innocent)']}
expect:
  - {by: 5s, as: dupe, that: 'remembers(thief, innocent) > 0.99 and not knows(innocent)'}
  - {during: [0s, 5s], as: cheat, that: not remembers(thief)}
