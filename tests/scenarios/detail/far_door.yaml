# A far walker opens a door on its way, which swings shut behind it. A gate that shuts ahead of another stops that one.
format: 1
detail: {}
map:
  rows: |
    ............#............
    .........................
    ............#............
    #########################
    .........................
stats: {open: {min: 0}}
kinds:
  walker: {speed: 2}
  door: {drift: {open: -1}, blocks: me.open == 0, use_time: 1s, on_use: [target.open = 2]}
  gate: {stats: {open: 3.2}, drift: {open: -1}, blocks: me.open == 0}
spawn:
  - {kind: walker, name: ann, at: [1.5, 1.5]}
  - {kind: walker, name: bo, at: [1.5, 4.5]}
  - {kind: door, name: front, at: [12.5, 1.5]}
  - {kind: gate, at: [9.5, 4.5]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(23.5, 1.5)'}
  - {at: 0s, as: bo, do: move, to: 'point(23.5, 4.5)'}
expect:
  - {during: [0s, 5.9s], that: ann.x < 12 and front.open == 0}
  - {by: 6.5s, that: front.open > 0}
  - {at: 12.5s, that: ann.x > 23.4 and front.open == 0}
  - {during: [0s, 13s], that: bo.x < 9}
