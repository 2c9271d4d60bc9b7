# A rabbit among plenty gives birth after four minutes. One on bare ground never does, and starves.
format: 1
include: [../rules.yaml]
map:
  rows: |
    ......#......
    ......#......
    ......#......
    ......#......
spawn:
  - {kind: clover, count: 30, area: [0, 0, 6, 4]}
  - {kind: rabbit, name: fed, at: [3, 2], stats: {hunger: 0.3}}
  - {kind: rabbit, name: famished, at: [10, 2], stats: {hunger: 0.3}}
expect:
  - {at: 230s, that: population(rabbit) == 2}
  - {by: 5min, that: 'population(rabbit) == 3 and emitted(birth, fed) == 1'}
  - {at: 7min, that: 'emitted(birth, famished) == 0 and emitted(starved, famished) == 1 and population(carcass) == 0'}
