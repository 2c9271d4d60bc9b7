# Hills, a river, roads and a walled town. scripts/make_highlands.py in Hearsay's source writes it at any size.
format: 1
include: [rules.yaml]
detail: {}

map:
  up: z
  walker: {cell: 0.2}
  terrain: {road: [road], water: [water]}
  low: [water]
  parts:
    - {heightmap: land.r16, size: [400, 400], height: 131.07}
    - {file: ways.obj}
    - {file: town.obj, at: [144, 144, 12]}
  links:
    - {from: [160, 187, 12], to: [160, 189, 17], type: ladder, time: 3s, both_ways: true}

players: {kind: traveller, at: [168, 204], can: [strike]}

spawn:
  - {kind: gate, at: [168, 192, 12], facing: 90}
  - {kind: watchman, at: [164, 184, 12], route: [[147, 190, 17], [172, 188, 12]]}
  - {kind: townsman, count: 4, area: [161, 151, 14.5, 175, 157, 15.5]}
  - {kind: townsman, count: 3, area: [150, 165, 11, 154, 169, 13]}
  - {kind: townsman, count: 3, area: [150, 175, 11, 154, 179, 13]}
  - {kind: townsman, count: 3, area: [182, 165, 11, 186, 169, 13]}
  - {kind: townsman, count: 3, area: [182, 175, 11, 186, 179, 13]}
  - {kind: carter, count: 2, area: [162, 170, 11, 174, 178, 13], route: [[360, 204], [168, 174, 12]]}
  - {kind: ogre, at: [104, 224]}
  - {kind: deer, count: 90, respawn: 1min}
  - {kind: crow, count: 45, respawn: 1min}
  - {kind: trout, count: 27, area: [296, 0, 352, 400], respawn: 1min}
  - {kind: wolf, count: 18, respawn: 1min}
