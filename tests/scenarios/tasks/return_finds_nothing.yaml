# The worker goes by what he believes. When the mug is not there the task closes, whether it has moved or is gone.
format: 1
map: {size: [40, 20]}
stats: {willing: {}}
tasks:
  tidy: {role: worker, type: return, items: mug}
behaviors: {busy: {job: {do: work, if: me.willing}}}
kinds:
  worker: {speed: 4, stats: {willing: 1}, sight: {range: 4, angle: 360}, behavior: busy}
  raccoon: {speed: 2.5}
  mug: {known: at_start, portable: true}
spawn:
  - {kind: mug, name: cup, at: [2, 2]}
  - {kind: mug, name: beaker, at: [2, 18]}
  - {kind: worker, name: wes, at: [10, 2], stats: {willing: 0}}
  - {kind: worker, name: wyn, at: [10, 18], stats: {willing: 0}}
script:
  - {at: 1s, effects: ['teleport(cup, 25, 2)', 'teleport(beaker, 25, 18)', 'reveal(cup, wes)', 'reveal(beaker, wyn)']}
  - {at: 2s, effects: ['teleport(cup, 38, 2)', remove(beaker)]}
  - {at: 3s, effects: [wes.willing = 1, wyn.willing = 1]}
expect:
  - {at: 2.9s, that: open_tasks(tidy) == 2}
  - {at: 3.5s, that: open_tasks(tidy) == 0}
  - {by: 20s, as: wes, that: not knows(cup) and wes.x > 20}
  - {by: 20s, as: wyn, that: not knows(beaker) and wyn.x > 20}
  - {during: [0s, 30s], that: wes.x < 26 and wyn.x < 26 and completed(tidy) == 0}
  - {during: [25s, 30s], as: wes, that: open_tasks(tidy) == 0 and not doing(work)}
