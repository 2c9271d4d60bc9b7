# A hunter cannot lay hands on someone who has vanished, or put on a hood unseen, at the very place that it searches.
format: 1
include: [rules.yaml]
spawn:
  - {kind: hunter, name: first, at: [5, 5]}
  - {kind: rogue, name: unseen, at: [14, 5]}
  - {kind: hunter, name: second, at: [5, 25], facing: 180}
  - {kind: rogue, name: masked, at: [25, 25]}
script:
  - {at: 0s, effects: ['remember(first, thief, unseen)', 'remember(second, thief, masked)']}
  - {at: 1s, effects: [unseen.stealth = 1, masked.hood = 1]}
expect:
  - {by: 15s, that: first.x > 11 and second.x > 22}
  - {during: [0s, 20s], that: unseen.life == 50 and masked.life == 50}
