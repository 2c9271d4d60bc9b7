# A task behind walls is never reserved. One beyond a gap too narrow is tried, and then passed over for the next.
format: 1
map:
  rows: |
    ###.....#####.......
    #.#.....#...#.......
    ###.....#...#.......
    ........#...#.......
    ........##.##.......
    ....................
    ....................
    ....................
stats: {done: {}}
tasks:
  forge: {role: ogre, duration: 1s, effects: [target.done = 1]}
behaviors: {busy: {job: {do: work, pick: nearest}}}
kinds:
  ogre: {radius: 0.7, speed: 4, behavior: busy}
  anvil: {stats: {done: 0}, tasks: [forge], spots: [{role: ogre}]}
spawn:
  - {kind: anvil, at: [1.5, 1.5]}
  - {kind: anvil, at: [10.5, 2]}
  - {kind: anvil, name: in_the_open, at: [18, 6.5]}
  - {kind: ogre, name: og, at: [5, 6.5]}
expect:
  - {by: 5s, that: in_the_open.done}
  - {during: [6s, 10s], as: og, that: not doing(forge) and open_tasks(forge) == 2}
