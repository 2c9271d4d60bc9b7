# The stats in a criterion are true ones when an action's `if` asks, even through a cache or a second criterion.
format: 1
map: {size: [30, 10]}
stats: {swords: {min: 0, visible: true}}
actions:
  buy: {range: 2, duration: 1s, if: 'is(target, seller)', effects: [target.swords -= 1, me.swords += 1]}
behaviors:
  shop: {buy: {do: buy, target: smith}, rest: {do: idle, weight: 0.1}}
  wait: {rest: {do: idle}}
kinds:
  smith: {stats: {swords: 1}}
  squire:
    stats: {swords: 0}
    sight: {range: 5, angle: 360}
    think_rate: 20
    criteria:
      stocked: {if: target.swords > 0, cache: 2s}
      seller: is(target, smith) and sees(target) and is(target, stocked)
    behavior: wait
  shopper: {extends: squire, behavior: shop}
spawn:
  - {kind: smith, name: west, at: [5, 5]}
  - {kind: shopper, name: ann, at: [4, 5]}
  - {kind: shopper, name: bob, at: [6, 5]}
  - {kind: smith, name: east, at: [25, 5]}
  - {kind: squire, name: cy, at: [24, 5]}
  - {kind: squire, name: di, at: [26, 5]}
script:
  - {at: 1s, as: cy, do: buy, target: east}
  - {at: 1s, as: di, do: buy, target: east}
expect:
  - {at: 5s, that: ann.swords + bob.swords == 1 and west.swords == 0}
  - {at: 5s, that: cy.swords + di.swords == 1 and east.swords == 0}
