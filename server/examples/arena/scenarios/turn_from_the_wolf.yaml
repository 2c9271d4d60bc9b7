# Food lies straight ahead, and so does a wolf.
format: 1
include: [../rules.yaml]
map: {size: [60, 60]}
spawn:
  - {kind: prey, name: bun, at: [26, 30]}
  - {kind: plant, at: [31, 30]}
  - {kind: wolf, name: grey, at: [32, 30], facing: 180}
expect:
  - {during: [0s, 6s], that: exists(bun)}
  - {by: 3s, as: grey, that: me.x < 29}
