# A very fast walker that swerves into a wall finds its way again, and settles only in the crowd at its goal.
format: 1
map:
  rows: |
    ....#....#....
    ..............
    ....#....#....
behaviors:
  errand: {go: {do: move, to: 'point(12.5, 1.5)'}}
kinds:
  courier: {speed: 40, behavior: errand}
  maid: {speed: 2, behavior: errand}
spawn:
  - {kind: courier, name: dash, at: [1, 1.5]}
  - {kind: maid, count: 5}
expect:
  - {at: 5s, that: dash.x > 10}
