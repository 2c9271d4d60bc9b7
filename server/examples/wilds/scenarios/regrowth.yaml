# Grazed clover leaves stubble, which is clover again a minute and a half later.
format: 1
include: [../rules.yaml]
map: {size: [10, 10]}
spawn:
  - {kind: clover, name: tuft, at: [7, 5]}
  - {kind: rabbit, name: bun, at: [5, 5], stats: {hunger: 0.6}}
script:
  - {at: 10s, effects: [remove(bun)]}
expect:
  - {by: 5s, that: not exists(tuft) and bun.hunger < 0.2}
  - {during: [5s, 90s], that: population(clover) == 0 and population(stubble) == 1}
  - {at: 96s, that: population(clover) == 1 and population(stubble) == 0}
