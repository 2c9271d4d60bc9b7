# With a wall between the stall and the baker, the theft never becomes known.
format: 1
include: [../rules.yaml]
map:
  rows: |
    ......#.......
    ......#.......
    ......#.......
    ..............
spawn:
  - {kind: stall, name: fruit, at: [3, 1]}
  - {kind: traveller, name: culprit, at: [4, 1]}
  - {kind: baker, name: neighbour, at: [8, 1]}
  - {kind: guard, name: watchman, at: [10, 1], facing: 180}
script:
  - {at: 1s, as: culprit, do: steal, target: fruit}
  - {at: 3s, as: culprit, do: move, to: 'point(9, 3)'}
expect:
  - {by: 10s, as: watchman, that: sees(culprit)}
  - {during: [0s, 20s], as: neighbour, that: not remembers(thief)}
  - {at: 20s, that: culprit.loot == 1 and culprit.sentence == 0}
