# A lodger's day. An hour passes in 30 s, and the clock starts at half past eleven.
format: 1
include: [../tavern.yaml]
expect:
  - {at: 10s, as: agatha, that: doing(read)}
  - {at: 90s, as: agatha, that: doing(take_the_air)}
  - {by: 4min, as: agatha, that: doing(dine) and progress > 0.9}
  - {during: [6min, 9min], as: agatha, that: doing(sleep) and distance(home) < 1}
  - {by: 630s, as: agatha, that: hour > 7 and hour < 9 and me.grime < 0.01}
