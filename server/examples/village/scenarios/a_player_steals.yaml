# A player who steals is reported and arrested like anyone else. One who stood by is left alone.
format: 1
include: [../rules.yaml]
map: {size: [50, 10]}
spawn:
  - {kind: stall, name: fruit, at: [4, 5]}
  - {kind: traveller, name: culprit, at: [5, 5]}
  - {kind: traveller, name: bystander, at: [7, 7]}
  - {kind: villager, name: witness, at: [10, 5], facing: 180}
  - {kind: watch_post, at: [41, 5]}
  - {kind: guard, name: watchman, at: [40, 5]}
script:
  - {at: 1s, as: culprit, do: steal, target: fruit}
expect:
  - {at: 5s, as: watchman, that: not remembers(thief)}
  - {by: 40s, that: culprit.sentence > 0}
  - {during: [0s, 45s], that: bystander.sentence == 0}
