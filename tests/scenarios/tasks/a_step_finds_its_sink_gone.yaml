# The worker walks to the sink that he believes in, finds it gone, and goes on to the next without losing the task.
format: 1
map: {size: [30, 10]}
tasks:
  clear: {role: worker, steps: [{at: sink, duration: 1s}]}
behaviors: {busy: {job: {do: work}}}
kinds:
  worker: {speed: 4, behavior: busy}
  sink: {known: common}
  table: {tasks: [clear], spots: [{role: worker, at: [0, 0]}]}
spawn:
  - {kind: table, at: [10, 5]}
  - {kind: sink, name: near_sink, at: [4, 5]}
  - {kind: sink, at: [20, 5]}
  - {kind: worker, name: wes, at: [10, 5]}
script:
  - {at: 0s, effects: [remove(near_sink)]}
expect:
  - {by: 3s, that: wes.x < 5.1}
  - {during: [0.3s, 5s], as: wes, that: doing(clear)}
  - {at: 8s, as: wes, that: completed(clear) == 1 and wes.x > 18.9 and not knows(near_sink)}
