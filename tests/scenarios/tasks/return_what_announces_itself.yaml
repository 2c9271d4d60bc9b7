# An `announce` opens the task wherever it is written, also in an `every`, whose effects are a tick's last.
format: 1
map: {size: [20, 20]}
tasks:
  tidy: {role: worker, type: return, items: mug}
behaviors: {busy: {job: {do: work}, wait: {do: idle, weight: 0.1}}}
kinds:
  worker: {speed: 3, behavior: busy}
  mug: {known: common, portable: true, every: {time: 2s, effects: [announce(me)]}}
spawn:
  - {kind: mug, name: cup, at: [11, 11]}
  - {kind: worker, name: wes, at: [3, 11]}
script:
  - {at: 1s, effects: ['teleport(cup, 15, 15)']}
expect:
  - {at: 1.95s, that: open_tasks(tidy) == 0}
  - {at: 2s, that: open_tasks(tidy) == 1}
  - {at: 15s, that: cup.x == 11 and completed(tidy) == 1}
