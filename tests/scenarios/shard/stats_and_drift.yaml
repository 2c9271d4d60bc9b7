# Stats drift and stay within their bounds. A kind that lacks one reads 0, and ignores writes to it.
format: 1
map: {size: [10, 10]}
stats: {life: {min: 0, max: 10}, mana: {}}
kinds:
  troll: {stats: {life: 5}, drift: {life: 2}}
spawn:
  - {kind: troll, name: grog, at: [2, 2]}
  - {kind: troll, name: runt, at: [4, 2], stats: {life: 1}}
script:
  - {at: 4s, effects: [grog.mana = 7, grog.life -= 99, runt.life = grog.life + 3]}
expect:
  - {at: 950ms, that: abs(grog.life - 7) < 0.01 and abs(runt.life - 3) < 0.01}
  - {at: 3.9s, that: grog.life == 10}
  - {at: 4s, that: grog.mana == 0 and abs(grog.life - 0.1) < 0.01 and abs(runt.life - 3.1) < 0.01}
