# The pass, between the market and the harbour.
format: 1
include: [rules.yaml]
map:
  tile_size: 2
  rows: |
    ####################
    #####...######...###
    ##........##.......#
    ....................
    ....................
    ....................
    ....................
    ##.......###......##
    ####...#######..####
    ####################

portals:
  - {area: [38, 6, 40, 14], zone: harbour, at: [4, 10]}
  - {area: [0, 6, 2, 14], zone: market, at: [36, 10]}

spawn:
  - {kind: local, name: ferris, at: [14, 10]}
  - {kind: local, count: 2, area: [16, 8, 28, 12]}
