# An item that lies on a blocker is fetched from beside it.
format: 1
map: {size: [20, 20]}
tasks:
  tidy: {role: worker, type: return, items: mug}
behaviors: {busy: {job: {do: work}, wait: {do: idle, weight: 0.1}}}
kinds:
  worker: {speed: 3, behavior: busy}
  stall: {blocks: true}
  mug: {known: common, portable: true}
spawn:
  - {kind: mug, name: cup, at: [11, 11]}
  - {kind: worker, name: wes, at: [3, 11]}
script:
  - {at: 1s, effects: ['teleport(cup, 15.5, 15.5)']}
  - {at: 1.5s, effects: ['spawn(stall, at: cup)']}
  - {at: 2s, effects: [announce(cup)]}
expect:
  - {at: 2.5s, that: cup.x == 15.5 and population(stall) == 1}
  - {at: 15s, that: cup.x == 11 and completed(tidy) == 1}
