# `pick: nearest` goes by distance, `within` shuts out the rest, and a task passes from one `work` option to another.
format: 1
map: {size: [60, 10]}
stats: {order: {}}
tasks:
  sweep: {role: sweeper, duration: 1s, effects: [target.order = completed(sweep)]}
  dust: {role: duster, duration: 1s}
behaviors:
  nearest_first: {job: {do: work, pick: nearest}}
  close_by: {job: {do: work, within: 5}}
  either:
    close: {do: work, within: 3, weight: 2}
    far: {do: work}
kinds:
  sweeper: {speed: 6, behavior: nearest_first}
  homebody: {tags: [duster], speed: 6, behavior: close_by}
  rover: {tags: [duster], speed: 6, behavior: either}
  mat: {stats: {order: 0}, tasks: [sweep], spots: [{role: sweeper}]}
  shelf: {tasks: [dust], spots: [{role: duster}]}
spawn:
  - {kind: mat, name: third, at: [30, 2]}
  - {kind: mat, name: first, at: [5, 2]}
  - {kind: mat, name: second, at: [12, 2]}
  - {kind: sweeper, at: [1, 2]}
  - {kind: shelf, at: [20, 8]}
  - {kind: homebody, name: hob, at: [14, 8]}
  - {kind: rover, name: rob, at: [50, 8]}
expect:
  - {at: 10s, that: first.order == 1 and second.order == 2 and third.order == 3}
  - {during: [0s, 10s], as: hob, that: not doing(work)}
  - {during: [0.3s, 5.5s], as: rob, that: doing(dust)}
  - {at: 10s, that: completed(dust) == 1}
