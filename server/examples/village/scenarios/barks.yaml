# Someone who stands by the baker is greeted as the hour demands, and not over and over.
format: 1
include: [../rules.yaml]
start_hour: 9  # An hour is a minute.
map: {size: [10, 10]}
concepts: {morning: {adds: true, half_life: forever}, evening: {adds: true, half_life: forever}}
kinds:
  listener:
    tags: [person]
    sight: {range: 5}
    synthesis: {good_morning: [{remember: morning}], good_evening: [{remember: evening}]}
spawn:
  - {kind: baker, at: [5, 5]}
  - {kind: listener, name: ear, at: [6.5, 5]}
expect:
  - {at: 3min, as: ear, that: remembers(morning) >= 1 and remembers(morning) <= 3}
  - {at: 9min, as: ear, that: remembers(morning) <= 3 and not remembers(evening)}
  - {at: 12min, as: ear, that: remembers(evening) >= 1 and remembers(evening) <= 3}
