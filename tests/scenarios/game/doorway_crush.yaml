# Nobody settles in the crush at a doorway, where they would stop it up, just because their goal is taken.
format: 1
seed: 2
map:
  rows: |
    ....#.........
    ..............
    ....#.........
stats: {open: {}}
behaviors:
  errand: {go: {do: move, to: 'point(12.5, 1.5)'}}
kinds:
  door: {stats: {open: 0}, blocks: not me.open, on_use: [target.open = 1]}
  maid: {speed: 3, behavior: errand}
  cat: {speed: 1}
spawn:
  - {kind: maid, count: 12, area: [0, 0, 4, 3]}
  - {kind: cat, at: [12.5, 1.5]}
  - {kind: door, at: [4.5, 1.5]}
script:
  - {at: 30s, effects: [{each: maid, if: other.x > 5, effects: [emit(through)]}]}
expect:
  - {at: 31s, that: emitted(through) == 12}
