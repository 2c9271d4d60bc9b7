# Far agents are deceived in the same way.
format: 1
include: [rules.yaml]
detail: {}
spawn:
  - {kind: hunter, name: first, at: [5, 5]}
  - {kind: rogue, name: unseen, at: [30, 5]}
  - {kind: folk, name: bob, at: [50, 25]}
script:
  - {at: 0s, effects: ['remember(first, thief, unseen)']}
  - {at: 6s, effects: [unseen.stealth = 1, 'teleport(unseen, 30, 8)']}
  - {at: 20s, effects: ['tell(first, bob, thief)']}
expect:
  - {during: [0s, 25s], that: unseen.life == 50}
  - {at: 19s, as: first, that: belief_error(unseen) > 2.9}
  - {at: 21s, as: bob, that: who(thief) == unseen}
