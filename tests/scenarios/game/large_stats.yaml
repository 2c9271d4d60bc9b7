# Stats, bounds and effects are exact past 16,777,216, and an agent's gate on its own stat agrees with the truth.
format: 1
map: {size: [10, 10]}
stats:
  gold: {visible: true}
  capped: {max: 16777219}
  tied: {max: me.gold + 2}
  tiny: {}
  bought: {}
actions:
  buy: {range: 9, if: 'me.gold >= if(is(target, stall), 20000001, 0)', effects: [me.gold -= 20000001, me.bought += 1]}
behaviors:
  shopping: {shop: {do: buy, target: stall}, wait: {do: idle, weight: 0.1}}
kinds:
  bank: {stats: {gold: 16777216, capped: 0, tied: 0, tiny: 0.1}}
  stall: {}
  buyer: {stats: {gold: 0, bought: 0}, sight: {range: 9, angle: 360}, behavior: shopping}
spawn:
  - {kind: bank, name: mint, at: [9, 9]}
  - {kind: bank, name: top, at: [9, 8], stats: {gold: 9007199254740991}}
  - {kind: stall, at: [5, 5]}
  - {kind: buyer, name: short, at: [4, 5], stats: {gold: 20000000}}
  - {kind: buyer, name: enough, at: [6, 5], stats: {gold: 20000001}}
script:
  - {at: 0s, effects: [mint.gold += 1, mint.capped = 1e9, mint.tied = 1e9, top.gold -= 1]}
expect:
  - {at: 1s, that: mint.gold - 16777216 == 1}
  - {at: 1s, that: mint.capped - 16777216 == 3 and mint.tied - 16777216 == 3}
  - {at: 1s, that: top.gold - 9007199254740000 == 990}
  - {at: 1s, that: mint.tiny == 0.1}
  - {during: [0s, 2s], as: short, that: me.bought == 0 and not doing(shop)}
  - {at: 2s, that: enough.bought == 1 and enough.gold == 0}
