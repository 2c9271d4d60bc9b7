format: 1
map:
  rows: |
    ....................
    ......#.............
    ......#.............
    ......#.............
stats: {noted: {}}
actions:
  note: {range: 99, effects: [me.noted = 1]}
behaviors:
  watching: {note: {do: note, if: not me.noted, target: runner, consider: [{input: target.speed, range: [2, 3]}]}}
kinds:
  runner: {speed: 3}
  watcher: {stats: {noted: 0}, sight: {range: 30, angle: 360}, behavior: watching}
spawn:
  - {kind: watcher, name: eve, at: [1, 0.5]}
  - {kind: runner, name: ann, at: [4, 0.5]}
script:
  - {at: 2s, as: ann, do: move, to: 'point(18, 0.5)'}
expect:
  - {at: 2s, that: not eve.noted}
  - {at: 3s, that: eve.noted and abs(ann.speed - 3) < 0.01 and ann.facing == 0}
  - {at: 3s, that: 'sqrt(16) + pow(2, 3) + floor(-0.5) + mod(-1, 3) == 13'}
