# The mug is taken out of a running thief's hands. Interrupted on the way home, its bearer later finishes the job.
format: 1
map: {size: [60, 10]}
stats: {willing: {}}
tasks:
  tidy: {role: worker, type: return, items: mug}
behaviors: {busy: {job: {do: work, if: me.willing}}}
kinds:
  worker: {speed: 4, stats: {willing: 1}, sight: {range: 4, angle: 360}, behavior: busy}
  raccoon: {speed: 3}
  mug: {known: at_start, portable: true}
spawn:
  - {kind: mug, name: cup, at: [5, 5]}
  - {kind: raccoon, name: bandit, at: [5.5, 5]}
  - {kind: worker, name: wes, at: [3.5, 5.5]}
script:
  - {at: 1s, as: bandit, do: take, target: cup}
  - {at: 1.1s, as: bandit, do: move, to: 'point(58, 5)'}
  - {at: 4.5s, effects: [wes.willing = 0]}
  - {at: 7s, effects: [wes.willing = 1]}
expect:
  - {by: 4.4s, as: wes, that: carrying(mug) and bandit.x > 7}
  - {during: [5s, 6.9s], as: wes, that: carrying(mug) and open_tasks(tidy) == 1}
  - {at: 12s, as: wes, that: cup.x == 5 and not carrying(mug) and completed(tidy) == 1}
