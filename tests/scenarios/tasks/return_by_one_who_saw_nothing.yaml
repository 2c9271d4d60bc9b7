# One who saw nothing takes up the task, walks to where the mug should be, and gives it back for one who knows.
format: 1
map: {size: [40, 10]}
stats: {willing: {}}
tasks:
  tidy: {role: worker, type: return, items: mug}
behaviors: {busy: {job: {do: work, if: me.willing}}}
kinds:
  worker: {speed: 4, stats: {willing: 1}, sight: {range: 4, angle: 360}, behavior: busy}
  raccoon: {speed: 2.5}
  mug: {known: at_start, portable: true}
spawn:
  - {kind: mug, name: cup, at: [15, 5]}
  - {kind: worker, name: ignorant, at: [2, 5]}
  - {kind: worker, name: witness, at: [32, 5], stats: {willing: 0}}
script:
  - {at: 1s, effects: ['teleport(cup, 30, 5)']}
  - {at: 8s, effects: [witness.willing = 1]}
expect:
  - {at: 2s, as: ignorant, that: doing(tidy) and not misplaced(cup)}
  - {during: [5s, 7.9s], as: ignorant, that: not knows(cup) and not doing(work) and open_tasks(tidy) == 1}
  - {at: 15s, that: cup.x == 15 and cup.y == 5 and completed(tidy) == 1 and open_tasks(tidy) == 0}
