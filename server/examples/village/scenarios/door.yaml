# A shut door hides a theft from someone indoors. She opens it on her way to the well, and it swings shut behind her.
format: 1
include: [../rules.yaml]
start_hour: 9
map:
  rows: |
    ######..............
    #....#..............
    #...................
    #....#..............
    ######..............
spawn:
  - {kind: door, name: front_door, at: [5.5, 2.5]}
  - {kind: baker, name: indoors, at: [2.5, 2.5]}
  - {kind: stall, name: fruit, at: [9.5, 2.5]}
  - {kind: traveller, name: culprit, at: [8.5, 2.5]}
  - {kind: well, at: [18, 1]}
script:
  - {at: 1s, as: culprit, do: steal, target: fruit}
  - {at: 4s, effects: [indoors.thirst = 1]}
expect:
  - {during: [0s, 4s], as: indoors, that: not knows(culprit) and front_door.open == 0}
  - {at: 4s, as: indoors, that: culprit.loot == 1 and not remembers(thief)}
  - {by: 7s, as: indoors, that: front_door.open > 0 and me.x < 5 and sees(culprit)}
  - {at: 12s, that: indoors.x > 10 and front_door.open == 0}
