# In the whole world: the caravan is ambushed, fights its way through, and goes on.
format: 1
include: [../camp.yaml]
expect:
  - {by: 30s, that: population(arrow) > 0}
  - {by: 60s, that: population(ambusher) < 3}
  - {by: 150s, that: cart.x > 60}
