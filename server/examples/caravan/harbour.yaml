# The harbour. Nobody here has seen sly, yet soon they all know of him.
format: 1
include: [rules.yaml]
map:
  tile_size: 2
  rows: |
    ####################
    #..###...###...###.#
    #..###...###...###.#
    ....................
    ....................
    ....................
    ....................
    ~~~~..~~~~~~..~~~~~~
    ~~~~..~~~~~~..~~~~~~
    ~~~~~~~~~~~~~~~~~~~~

portals:
  - {area: [38, 6, 40, 14], zone: market, at: [4, 10]}
  - {area: [0, 6, 2, 14], zone: pass, at: [36, 10]}

spawn:
  - {kind: local, name: wren, at: [14, 10]}
  - {kind: local, count: 5, area: [12, 8, 28, 12]}
