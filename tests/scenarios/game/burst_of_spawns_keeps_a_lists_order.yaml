# In a burst of spawns too, each effect of a list sees what those before it did.
format: 1
map: {size: [100, 100]}
stats: {life: {}, gold: {}}
kinds:
  mob:
    stats: {life: 1, gold: 5}
    dies_when: me.life <= 0
    on_death: ['spawn(purse, owner: me)', {each: purse, within: 1, if: other.owner == me, effects: [other.gold = me.gold]}]
  purse: {stats: {gold: 0}}
  bank: {stats: {gold: 0}}
spawn:
  - {kind: bank, name: bank, at: [1, 1]}
  - {kind: mob, count: 1400}
script:
  - {at: 1s, effects: [{each: mob, effects: [other.life = 0]}]}
  - {at: 3s, effects: [{each: purse, effects: [bank.gold += other.gold]}]}
expect:
  - {at: 4s, that: bank.gold == 7000}
