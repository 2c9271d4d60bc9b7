# A removed place takes its tasks and props along. A moved one brings them, and its sitter has to begin again.
format: 1
map: {size: [30, 20]}
tasks:
  sit: {role: guest, duration: 4s}
behaviors: {busy: {job: {do: work, pick: nearest}}}
kinds:
  guest: {speed: 5, behavior: busy}
  chair: {}
  watcher: {sight: {range: 0.3, angle: 360, notices: [chair], forget: 250ms}}
  desk: {tasks: [sit], spots: [{role: guest, at: [-1, 0], prop: chair, prop_at: [0, 1], prepare: 500ms}]}
spawn:
  - {kind: desk, name: doomed, at: [5, 3]}
  - {kind: guest, name: ann, at: [3, 3]}
  - {kind: desk, name: shifted, at: [5, 15]}
  - {kind: guest, name: bea, at: [3, 15]}
  - {kind: watcher, name: wanda, at: [15, 16]}
script:
  - {at: 2s, effects: [remove(doomed)]}
  - {at: 2.5s, effects: [remove(ann)]}
  - {at: 3s, effects: ['teleport(shifted, 15, 15)']}
expect:
  - {at: 1.9s, as: ann, that: progress > 0}
  - {at: 2s, as: ann, that: not doing(sit) and progress == 0 and open_tasks(sit) == 0 and population(chair) == 1}
  - {at: 3.5s, as: bea, that: doing(sit) and progress == 0}
  - {at: 4.5s, as: wanda, that: count(chair) == 1}
  - {at: 8s, as: wanda, that: count(chair) == 0 and abs(bea.x - 14) < 0.2 and completed(sit) == 0}
  - {at: 11s, that: completed(sit) == 1}
