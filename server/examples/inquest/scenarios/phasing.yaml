# The glove is there only for someone who has heard of the hood.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
kinds:
  sleuth: {extends: hero, sight: {range: 9}}
spawn:
  - {kind: glove, name: clue, at: [9, 5]}
  - {kind: sleuth, name: informed, at: [5, 4], stats: {heard_of_hood: 1}}
  - {kind: sleuth, name: ignorant, at: [5, 6]}
expect:
  - {at: 1s, as: informed, that: sees(clue)}
  - {during: [0s, 3s], as: ignorant, that: not knows(clue)}
