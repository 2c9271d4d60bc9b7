# A `move` follows too, through a winding passage, and with a cone that looks only ahead.
format: 1
map:
  rows: |
    ............#######
    ##########..#######
    ##########..#######
    ##########..#######
    ##########..#######
    ##########.........
behaviors: {tail: {follow: {do: move, target: thief}, rest: {do: idle, weight: 0.1}}}
kinds:
  guard: {speed: 3, sight: {range: 15, angle: 140}, behavior: tail}
  thief: {speed: 5}
spawn:
  - {kind: guard, name: bram, at: [0.5, 0.5]}
  - {kind: thief, name: sly, at: [6, 0.5]}
script:
  - {at: 0s, as: sly, do: move, to: 'point(18, 5.5)'}
expect:
  - {at: 2s, as: bram, that: not sees(sly)}
  - {by: 12s, as: bram, that: distance(sly) < 1}
