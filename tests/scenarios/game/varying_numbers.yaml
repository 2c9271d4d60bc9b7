# Starting stats may read each other in any order, a bound follows its stat, and drift follows its expression.
format: 1
map: {size: [20, 10]}
stats: {life: {min: 0, max: me.max_life}, max_life: {}, level: {}, resting: {}}
kinds:
  knight:
    stats: {life: me.max_life, max_life: me.level * 10, level: 2, resting: 0}
    drift: {life: 'if(me.resting, 5, 0)'}
spawn:
  - {kind: knight, name: page, at: [2, 2]}
  - {kind: knight, name: lord, at: [8, 2], stats: {level: me.x - 1}}
  - {kind: knight, name: hurt, at: [4, 2], stats: {life: me.max_life / 4}}
  - {kind: knight, name: boaster, at: [6, 2], stats: {life: 999}}
script:
  - {at: 1s, effects: [lord.max_life = 30, page.life += 100, hurt.resting = 1]}
expect:
  - {at: 0.5s, that: page.life == 20 and lord.life == 70 and hurt.life == 5 and boaster.life == 20}
  - {at: 1s, that: lord.life == 30 and page.life == 20}
  - {at: 1.95s, that: abs(hurt.life - 10) < 0.01}
  - {during: [0s, 6s], that: hurt.life <= 20}
  - {at: 6s, that: hurt.life == 20}
