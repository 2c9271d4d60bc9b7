# A step is done at the nearest known thing that can be walked to, and one with no `at` back at the spot.
format: 1
map:
  rows: |
    ....................
    .........###........
    .........#.#........
    .........###........
    ....................
    ....................
stats: {chores: {}, wiped: {}}
tasks:
  clear:
    role: worker
    steps: [{duration: 1s}, {at: sink, duration: 2s}, {duration: 1s}]
    effects: [me.chores += 1, target.wiped += 1]
behaviors: {busy: {job: {do: work}}}
kinds:
  worker: {speed: 4, stats: {chores: 0}, behavior: busy}
  sink: {known: common}
  table: {stats: {wiped: 0}, tasks: [clear], spots: [{role: worker, at: [1, 0]}]}
spawn:
  - {kind: table, name: board, at: [6, 4], facing: 90}
  - {kind: sink, at: [10.5, 2.5]}
  - {kind: sink, name: basin, at: [15, 5]}
  - {kind: sink, at: [19.5, 0.5]}
  - {kind: worker, name: wes, at: [6, 5]}
expect:
  - {during: [1.5s, 3s], as: wes, that: progress == 0.25 and doing(clear)}
  - {at: 4.3s, as: wes, that: progress > 0.25 and progress < 0.75 and distance(basin) <= 1}
  - {during: [0s, 12s], as: wes, that: progress <= 0.75 or abs(wes.x - 6) + abs(wes.y - 5) < 0.2}
  - {at: 7s, that: wes.chores == 0}
  - {at: 10s, as: wes, that: wes.chores == 1 and board.wiped == 1 and progress == 0 and open_tasks(clear) == 0}
