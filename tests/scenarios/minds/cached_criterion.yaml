# A criterion with `cache` keeps its list and its map that long. What is known to be gone leaves the list at once.
format: 1
map: {size: [30, 10]}
stats: {life: {visible: true}}
behaviors:
  lurk:
    pick: {do: idle, target: weak}
    sense: {do: idle, weight: 0.5, consider: [{input: influence(weak)}]}
kinds:
  wolf: {sight: {range: 20, angle: 360}, criteria: {weak: {if: target.life < 5, cache: 3s}}, behavior: lurk}
  deer: {speed: 1, stats: {life: 9}}
spawn:
  - {kind: wolf, name: fang, at: [5, 5]}
  - {kind: deer, name: lame, at: [8, 5], stats: {life: 1}}
  - {kind: deer, name: hale, at: [17, 5]}
script:
  - {at: 1s, effects: [hale.life = 1, 'teleport(lame, 14, 5)']}
  - {at: 4s, effects: [remove(lame)]}
expect:
  - {at: 2.9s, as: fang, that: count(weak) == 1 and abs(influence(weak) - 0.8) < 0.001}
  - {at: 3.5s, as: fang, that: count(weak) == 2 and abs(influence(weak) - 0.6) < 0.001}
  - {at: 4.5s, as: fang, that: count(weak) == 1 and abs(influence(weak) - 0.2) < 0.001}
