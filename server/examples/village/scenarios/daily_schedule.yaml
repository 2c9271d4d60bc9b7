# A villager's day: the square, lunch at home, the square again, the bonfire, and bed.
format: 1
include: [../rules.yaml]
day_length: 12min  # An hour is 30 s.
start_hour: 10
map: {size: [50, 30]}
spawn:
  - {kind: villager, name: edda, at: [5, 15]}
  - {kind: well, name: pump, at: [35, 15]}
  - {kind: bonfire, name: fire, at: [20, 3]}
expect:
  - {by: 1min, as: edda, that: hour < 12 and distance(pump) < 11}
  - {at: 100s, as: edda, that: doing(lunch) and distance(home) < 2}
  - {during: [135s, 235s], as: edda, that: doing(errands) and distance(pump) < 18}
  - {during: [270s, 325s], as: edda, that: doing(evening) and distance(fire) < 6}
  - {during: [345s, 595s], as: edda, that: doing(sleep) and distance(home) < 2.5}
  - {at: 605s, as: edda, that: doing(day)}
