# With a `target`, `work` weighs only what has a task to give, and leaves another task for it.
format: 1
map: {size: [30, 10]}
stats: {alarmed: {}, tended: {}}
tasks:
  sweep: {role: worker, duration: 1min}
  douse: {role: worker, duration: 1s, effects: [target.tended = 1]}
behaviors:
  shift:
    urgent: {do: work, target: fire, if: me.alarmed, weight: 3, consider: [{input: distance(target), range: [60, 0]}]}
    job: {do: work, within: 2}
kinds:
  worker: {speed: 5, stats: {alarmed: 0}, behavior: shift}
  mat: {tasks: [sweep], spots: [{role: worker}]}
  fire: {known: common, stats: {tended: 0}, tasks: [douse], spots: [{role: worker}]}
spawn:
  - {kind: mat, at: [2, 5]}
  - {kind: fire, name: far_fire, at: [20, 5]}
  - {kind: fire, name: near_fire, at: [10, 5]}
  - {kind: worker, name: wes, at: [2, 5]}
script:
  - {at: 2s, effects: [wes.alarmed = 1]}
expect:
  - {at: 1.9s, as: wes, that: doing(sweep)}
  - {at: 2.5s, as: wes, that: doing(douse) and open_tasks(sweep) == 1 and progress == 0}
  - {at: 6s, that: near_fire.tended and not far_fire.tended}
  - {at: 9s, that: far_fire.tended}
