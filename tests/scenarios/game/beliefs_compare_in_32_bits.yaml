# A belief is 32-bit and a stat 64-bit, and each still equals the number that it was given.
format: 1
map: {size: [10, 10]}
stats: {price: {visible: true}, purse: {}, mood: {}, gold: {}}
concepts: {liked: {half_life: forever, strength: 0.6}}
behaviors:
  shopping:
    admire: {do: idle, target: stall, if: target.price == 0.7 and target.price == me.purse and remembers(liked) == 0.6}
    wait: {do: idle, weight: 0.1}
kinds:
  stall: {stats: {price: 0.7}}
  buyer: {stats: {purse: 0.7, mood: 0, gold: 20000001}, sight: {range: 9, angle: 360}, behavior: shopping}
spawn:
  - {kind: stall, name: booth, at: [5, 5]}
  - {kind: buyer, name: bea, at: [4, 5]}
script:
  - {at: 0s, effects: ['remember(bea, liked, booth)']}
  - {at: 1s, as: bea, effects: [me.mood = remembers(liked), me.gold = me.gold + 0 * random()]}
expect:
  - {at: 2s, as: bea, that: doing(admire)}
  - {at: 2s, as: bea, that: remembers(liked) == 0.6 and 2 * remembers(liked) == 1.2}
  - {at: 2s, that: bea.mood == 0.6}
  - {at: 2s, that: bea.gold - 20000000 == 1}
