# A cutthroat who starts in front of its mark goes round, and stabs from behind or the side.
format: 1
include: [../rules.yaml, ../escort.yaml]
kinds:
  porter: {extends: traveller}
map: {size: [30, 20]}
spawn:
  - {kind: cutthroat, name: sly, at: [18, 11]}
  - {kind: porter, name: tom, at: [10, 10], facing: 0}
expect:
  - {by: 5s, that: tom.life < 100}
  - {at: 5s, as: tom, that: angle_to(sly) > 120}
