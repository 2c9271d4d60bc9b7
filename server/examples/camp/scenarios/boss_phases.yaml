# The warlord looses his hounds at 70% of his life, and rages at 35%. Each happens once, and his hounds die with him.
format: 1
include: [../rules.yaml]
map: {size: [30, 30]}
spawn:
  - {kind: warlord, name: boss, at: [15, 15]}
  - {kind: hero, name: tank, at: [13, 15], stats: {max_life: 1000}}
script:
  - {at: 3s, effects: [boss.life = 800]}
  - {at: 8s, effects: [boss.life = 400]}
  - {at: 13s, effects: [boss.life = 0]}
expect:
  - {at: 2.9s, that: boss.phase == 1 and population(hound) == 0 and tank.life < 1000}
  - {during: [5s, 8s], that: boss.phase == 2 and population(hound) == 3 and tank.chilled == 0}
  - {by: 12s, that: boss.phase == 3 and tank.chilled > 0}
  - {at: 12.9s, that: population(hound) == 3}
  - {at: 13.5s, that: population(mob) == 0}
