# Far agents fetch and carry, work at tasks, and repeat an action as often as near ones.
format: 1
detail: {}
map: {size: [40, 30]}
stats: {made: {}}
actions:
  hammer: {duration: 1s, effects: [me.made += 1]}
tasks:
  bake: {role: baker, duration: 3s, effects: [me.made += 1], then: bake}
behaviors:
  fetch:
    drop: {do: drop, if: carrying(log) and distance(home) < 1, weight: 3}
    bring: {do: move, to: home, if: carrying(log), weight: 2}
    take: {do: take, target: log, if: distance(target) > 3}
    rest: {do: idle, weight: 0.1}
  forge: {hammer: {do: hammer}}
  labour: {labour: {do: work}}
kinds:
  log: {portable: true}
  porter: {speed: 2, sight: {range: 20, angle: 360}, behavior: fetch}
  smith: {stats: {made: 0}, behavior: forge}
  baker: {speed: 2, stats: {made: 0}, behavior: labour}
  oven: {known: common, tasks: [bake], spots: [{role: baker, at: [1, 0]}]}
spawn:
  - {kind: porter, name: ann, at: [5, 5]}
  - {kind: log, name: wood, at: [20, 5]}
  - {kind: smith, name: bo, at: [5, 25]}
  - {kind: baker, name: cy, at: [31, 25]}
  - {kind: oven, at: [20, 25]}
expect:
  - {during: [8s, 13s], as: ann, that: carrying(log) and wood.x == ann.x}
  - {at: 16s, as: ann, that: not carrying(log) and wood.x < 6}
  - {at: 20s, that: bo.made >= 18 and bo.made <= 20}
  - {at: 20s, that: cy.made == 4}
