# The nets find three plants that lie well off the way. At eleven a rule takes over, and at two it hands back.
format: 1
include: [../rules.yaml]
day_length: 8min
start_hour: 22
map: {size: [30, 30]}
spawn:
  - {kind: prey, name: bun, at: [8, 15]}
  - {kind: plant, at: [12, 10]}
  - {kind: plant, at: [18, 14]}
  - {kind: plant, at: [16, 20]}
expect:
  - {by: 15s, as: bun, that: doing(steer) and me.meals == 3}
  - {during: [21s, 79s], as: bun, that: doing(sleep)}
  - {at: 81s, as: bun, that: doing(steer)}
