# All of a crowd get through a door that keeps shutting, though someone already stands at their goal.
format: 1
map:
  rows: |
    ....#.........
    ..............
    ....#.........
stats: {open: {min: 0}}
behaviors:
  errand: {go: {do: move, to: 'point(12.5, 1.5)'}}
kinds:
  door: {drift: {open: -1}, blocks: me.open == 0, use_time: 1s, on_use: [target.open = 1]}
  maid: {speed: 3, behavior: errand}
  cat: {speed: 1}
spawn:
  - {kind: maid, count: 12, area: [0, 0, 4, 3]}
  - {kind: cat, at: [12.5, 1.5]}
  - {kind: door, at: [4.5, 1.5]}
script:
  - {at: 60s, effects: [{each: maid, if: other.x > 5, effects: [emit(through)]}]}
expect:
  - {at: 61s, that: emitted(through) == 12}
