# A target that has slipped out of range, but is still in sight, is gone after again at once.
format: 1
map: {size: [30, 10]}
stats: {hits: {}}
actions: {swing: {duration: 2s, effects: [target.hits += 1]}}
behaviors: {life: {fight: {do: swing, target: imp}, rest: {do: idle, weight: 0.1}}}
kinds:
  ogre: {speed: 2, think_rate: 20, sight: {range: 20}, behavior: life}
  imp: {speed: 1, stats: {hits: 0}}
spawn:
  - {kind: ogre, name: grog, at: [5, 5]}
  - {kind: imp, name: nip, at: [5.9, 5]}
script:
  - {at: 1.9s, effects: ['teleport(nip, 9, 5)']}
expect:
  - {during: [0s, 4s], as: grog, that: doing(fight) and nip.hits == 0}
  - {by: 5.5s, that: nip.hits == 1}
