# The market, where the pedlars set out and sly robs one of them. Served alone, its portals stay shut.
format: 1
include: [rules.yaml]
map:
  tile_size: 2
  rows: |
    ####################
    #...##...##...##...#
    #..................#
    ....................
    ....................
    ....................
    ....................
    #..................#
    #...##...##...##...#
    ####################

portals:
  - {area: [38, 6, 40, 14], zone: pass, at: [4, 10]}
  - {area: [0, 6, 2, 14], zone: harbour, at: [36, 10]}

spawn:
  - {kind: pedlar, name: tam, at: [18, 10]}
  - {kind: pack, at: [19, 10]}
  - {kind: pedlar, name: oda, at: [6, 9]}
  - {kind: pack, at: [7, 9]}
  - {kind: rogue, name: sly, at: [21, 11]}
  - {kind: local, count: 6, area: [10, 6, 30, 14]}
