# A crowd opens a door once, though using it again would shut it. One on whom it shuts is put beside it.
format: 1
map:
  rows: |
    ......#......
    ......#......
    .............
    ......#......
    ......#......
stats: {open: {}, uses: {}}
behaviors:
  errand: {go: {do: move, to: 'point(11.5, me.y)', if: me.x < 10}}
kinds:
  door: {stats: {open: 0, uses: 0}, blocks: not me.open, use_time: 500ms, on_use: [target.open = not target.open, target.uses += 1]}
  maid: {speed: 3, behavior: errand}
  cat: {speed: 1}
spawn:
  - {kind: door, name: gate, at: [6.5, 2.5]}
  - {kind: maid, name: ann, at: [4.5, 1.5]}
  - {kind: maid, name: bea, at: [4.5, 3.5]}
  - {kind: maid, name: cam, at: [4.1, 2.5]}
  - {kind: cat, name: tom, at: [0.5, 0.5]}
script:
  - {at: 8s, effects: ['teleport(tom, 6.2, 2.5)']}
  - {at: 9s, effects: [gate.open = 0]}
expect:
  - {at: 7s, that: 'gate.uses == 1 and min(ann.x, bea.x, cam.x) > 9'}
  - {at: 9s, that: abs(tom.x - 5.7) < 0.03 and tom.y == 2.5}
