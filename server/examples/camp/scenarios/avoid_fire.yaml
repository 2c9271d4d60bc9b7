# A cutthroat goes round a fire that lies between it and its mark.
format: 1
include: [../rules.yaml, ../escort.yaml]
kinds:
  porter: {extends: traveller}
map: {size: [30, 20]}
spawn:
  - {kind: cutthroat, name: sly, at: [5, 10]}
  - {kind: fire, name: blaze, at: [11, 10]}
  - {kind: porter, name: tom, at: [18, 10]}
expect:
  - {during: [0s, 7s], that: 'distance(sly, blaze) > 2 and sly.life == 60'}
  - {by: 7s, that: tom.life < 100}
