# The reeve pardons a thief under the eyes of the guard who arrested him, and of a witness. Nobody arrests him again,
# until he steals again.
format: 1
include: [../rules.yaml]
start_hour: 14.1
map: {size: [24, 12]}
spawn:
  - {kind: stall, name: fruit, at: [10, 6]}
  - {kind: traveller, name: culprit, at: [11, 6]}
  - {kind: guard, name: watchman, at: [16, 6], facing: 180}
  - {kind: baker, name: witness, at: [12, 9]}
  - {kind: stocks, at: [12, 3]}
  - {kind: reeve, at: [13, 2]}
script:
  - {at: 0s, as: culprit, do: steal, target: fruit}
  - {at: 99s, effects: ['teleport(culprit, 11, 6)', 'teleport(watchman, 17, 6)']}
  - {at: 99s, as: watchman, do: move, to: 'point(15, 6)'}  # So that he faces the stall.
  - {at: 100s, as: culprit, do: steal, target: fruit}
expect:
  - {during: [8s, 20s], that: culprit.sentence > 0}
  - {at: 20s, as: watchman, that: 'remembers(thief, culprit) > 0.5'}
  - {during: [35s, 100s], that: culprit.sentence == 0}
  - {during: [35s, 100s], as: watchman, that: not remembers(thief)}
  - {during: [35s, 100s], as: witness, that: not remembers(thief)}
  - {by: 2min, that: culprit.sentence > 0 and hour > 15.7}
