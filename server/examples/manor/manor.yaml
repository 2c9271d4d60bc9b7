# A house of two storeys. A burglar on the balcony is after the jewels in the bedroom, where Ada the maid will see him.
# The cook, right underneath, will not. Ada runs down to the guard, and the guard goes up to where it happened.
format: 1
include: [rules.yaml]

map: manor.obj

players: {kind: visitor, at: [13, 19, 0], can: [steal]}

spawn:
  # Upstairs.
  - {kind: jewel_box, name: jewels, at: [5, 10, 3]}
  - {kind: servant, name: ada, at: [7, 8, 3]}
  - {kind: burglar, name: fitch, at: [13, 14, 3]}
  - {kind: cat, count: 2, area: [11, 3, 3, 19, 11, 3]}

  # Downstairs.
  - {kind: larder, at: [5, 11, 0]}
  - {kind: servant, name: cook, at: [6, 9, 0], stats: {hunger: 0.5}}
  - {kind: guard, name: hob, at: [12, 4, 0], facing: 90}
  - {kind: cat, count: 3, area: [1, 13, 0, 25, 21, 0]}
