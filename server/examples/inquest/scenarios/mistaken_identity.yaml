# The widow saw only a hood, so she suspects the next hood that she sees, and never the man himself.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
spawn:
  - {kind: strongbox, name: box, at: [5, 5]}
  - {kind: rogue, name: culprit, at: [6, 5], stats: {hood: 1, sentence: 99}}
  - {kind: widow, name: witness, at: [10, 5], facing: 180, stats: {sentence: 99}}
  - {kind: hooded, name: passer_by, at: [35, 15]}
script:
  - {at: 1s, as: culprit, do: steal, target: box}
  - {at: 4s, effects: ['teleport(culprit, 35, 3)']}
  - {at: 5s, effects: [culprit.hood = 0, 'teleport(passer_by, 6, 6)']}
  - {at: 6s, effects: ['teleport(culprit, 6, 4)']}
expect:
  - {at: 4s, as: witness, that: remembers(thief) > 0.9}
  - {at: 7s, as: witness, that: 'remembers(thief, passer_by) > 0.4'}
  - {at: 7s, as: witness, that: 'sees(culprit) and not remembers(thief, culprit)'}
