# Awareness rises by `gain` in view and falls by 0.2 a second out of it. An act that is only half noticed is only heard.
format: 1
include: [rules.yaml]
kinds:
  slow: {extends: folk, sight: {gain: 0.25}}
spawn:
  - {kind: slow, name: ann, at: [5, 5]}
  - {kind: box, name: till, at: [2, 5]}
  - {kind: rogue, name: rob, at: [9, 5]}
  - {kind: box, name: chest, at: [10, 5]}
script:
  - {at: 1s, as: rob, do: steal, target: chest}
  - {at: 3s, effects: ['teleport(rob, 40, 5)']}
  - {at: 5s, effects: ['teleport(rob, 9, 5)']}
expect:
  - {at: 2s, as: ann, that: 'abs(awareness(rob) - 0.5) < 0.08 and awareness() == awareness(rob)'}
  - {at: 2s, as: ann, that: 'remembers(thief) and not remembers(thief, rob)'}
  - {at: 5s, as: ann, that: abs(awareness(rob) - 0.35) < 0.08}
  - {during: [0s, 7.2s], as: ann, that: not knows(rob)}
  - {at: 8s, as: ann, that: sees(rob) and awareness(rob) == 1}
