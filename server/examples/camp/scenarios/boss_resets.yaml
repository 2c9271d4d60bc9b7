# When the last hero falls, a warlord starts over and his hounds go. Another warlord's hounds stay.
format: 1
include: [../rules.yaml]
map: {size: [100, 30]}
spawn:
  - {kind: warlord, name: boss, at: [15, 15]}
  - {kind: hero, name: doomed, at: [10, 15], stats: {max_life: 1000}}
  - {kind: warlord, name: rival, at: [85, 15]}
  - {kind: hero, name: hardy, at: [80, 15], stats: {max_life: 1000}}
script:
  - {at: 2s, effects: [boss.life = 800, rival.life = 800]}
  - {at: 6s, effects: [doomed.life = 1]}
expect:
  - {at: 5s, that: boss.phase == 2 and population(hound) == 6}
  - {at: 10s, that: not exists(doomed) and boss.phase == 1 and boss.life == boss.max_life and not boss.engaged}
  - {at: 10s, that: rival.phase == 2 and population(hound) == 3}
