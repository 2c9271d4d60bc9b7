# A sighting is passed on as it was believed, with its age, and never replaces a fresher one.
format: 1
include: [rules.yaml]
spawn:
  - {kind: folk, name: ann, at: [5, 5]}
  - {kind: folk, name: bob, at: [5, 25]}
  - {kind: folk, name: cy, at: [30, 5]}
  - {kind: rogue, name: smith, at: [9, 5]}
script:
  - {at: 1s, effects: ['teleport(smith, 35, 5)']}
  - {at: 3s, effects: ['teleport(smith, 55, 25)']}
  - {at: 5s, effects: ['tell(ann, bob, rogue)', 'tell(ann, cy, rogue)']}
  - {at: 6s, effects: ['tell(cy, bob, rogue)']}
expect:
  - {at: 4s, as: bob, that: not knows(smith)}
  - {at: 5.5s, as: bob, that: 'abs(belief_error(smith) - 50.16) < 0.1 and abs(last_seen(smith) - 4.5) < 0.3 and not sees(smith)'}
  - {at: 5.5s, as: cy, that: 'abs(belief_error(smith) - 28.28) < 0.1'}
  - {at: 7s, as: bob, that: 'abs(belief_error(smith) - 28.28) < 0.1'}
