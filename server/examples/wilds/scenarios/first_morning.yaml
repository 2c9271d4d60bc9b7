# In the whole valley, with no script: the pack leaves the den, kills, and feeds.
format: 1
include: [../wilds.yaml]
expect:
  - {by: 1min, as: greymane, that: doing(kill)}
  - {by: 1min, that: population(carcass) > 0}
  - {by: 2min, that: greymane.hunger < 0.1}
