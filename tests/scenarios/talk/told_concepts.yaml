# A named concept passes at `spreads`, or in full if that is 0. A criterion passes the sightings that fit it.
format: 1
include: [rules.yaml]
spawn:
  - {kind: folk, name: ann, at: [5, 5]}
  - {kind: folk, name: bob, at: [5, 25]}
  - {kind: rogue, name: rob, at: [9, 5]}
  - {kind: rogue, name: other_one, at: [9, 6]}
script:
  - {at: 0s, effects: ['remember(ann, thief, rob, 0.8)', 'remember(ann, gossip, rob, 0.8)']}
  - {at: 1s, effects: ['tell(ann, bob, gossip)']}
  - {at: 2s, effects: ['tell(ann, bob, thief)']}
  - {at: 3s, effects: ['tell(ann, bob, culprit)']}
expect:
  - {at: 1.5s, as: bob, that: 'remembers(gossip, rob) == 0.4 and not remembers(thief)'}
  - {at: 2.5s, as: bob, that: 'remembers(thief, rob) == 0.8 and who(thief) == rob and not knows(rob)'}
  - {at: 2.5s, as: bob, that: 'is(who(thief), rogue) and who(sound) != rob and who(thief).life == 50'}
  - {at: 3.5s, as: bob, that: knows(rob) and not knows(other_one)}
