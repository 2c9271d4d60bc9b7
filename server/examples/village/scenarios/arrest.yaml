# A guard who sees a theft runs the thief down and takes the loot. The thief goes to the stocks, and is left alone there.
format: 1
include: [../rules.yaml]
map: {size: [30, 20]}
spawn:
  - {kind: stall, name: fruit, at: [10, 10]}
  - {kind: rogue, name: sly, at: [11, 10]}
  - {kind: guard, name: watchman, at: [18, 10], facing: 180}
  - {kind: stocks, name: pillory, at: [25, 15]}
script:
  - {at: 0s, as: sly, do: steal, target: fruit}
expect:
  - {at: 1.5s, that: sly.loot == 1}
  - {by: 15s, that: sly.sentence > 0 and sly.loot == 0}
  - {during: [30s, 60s], as: sly, that: distance(pillory) < 3}
  - {during: [20s, 60s], as: watchman, that: not doing(chase)}
