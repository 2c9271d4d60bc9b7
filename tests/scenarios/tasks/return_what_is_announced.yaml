# What is announced, all believe, so the task opens though nobody has seen the mug.
format: 1
map: {size: [40, 10]}
stats: {willing: {}}
tasks:
  tidy: {role: worker, type: return, items: mug}
behaviors: {busy: {job: {do: work, if: me.willing}}}
kinds:
  worker: {speed: 4, stats: {willing: 1}, sight: {range: 4, angle: 360}, behavior: busy}
  raccoon: {speed: 2.5}
  mug: {known: common, portable: true}
spawn:
  - {kind: mug, name: cup, at: [15, 5]}
  - {kind: worker, name: wes, at: [2, 5], stats: {willing: 0}}
script:
  - {at: 1s, effects: ['teleport(cup, 30, 5)']}
  - {at: 2s, effects: [announce(cup)]}
  - {at: 6s, effects: [wes.willing = 1]}
expect:
  - {at: 1.9s, that: open_tasks(tidy) == 0}
  - {during: [2s, 5.9s], that: open_tasks(tidy) == 1}
  - {at: 20s, that: cup.x == 15 and completed(tidy) == 1 and open_tasks(tidy) == 0}
