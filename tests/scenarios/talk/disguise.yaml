# Others see the kind that is worn, with its stats, under an identity that is new each time.
format: 1
include: [rules.yaml]
kinds:
  judge: {extends: folk, criteria: {as_shown: 'is(target, hooded) and target.life == 50 and target.rank == 3'}}
spawn:
  - {kind: judge, name: ann, at: [5, 5]}
  - {kind: rogue, name: rob, at: [9, 5], stats: {hood: 1}}
script:
  - {at: 1s, as: rob, do: steal, target: ann}
  - {at: 2s, effects: ['teleport(rob, 40, 5)']}
  - {at: 3s, effects: [rob.hood = 0]}
  - {at: 4s, effects: [rob.hood = 1]}
  - {at: 5s, effects: ['teleport(rob, 9, 5)']}
expect:
  - {during: [0s, 7s], as: ann, that: 'count(rogue) == 0 and not knows(rob) and not remembers(thief, rob)'}
  - {at: 1s, as: ann, that: count(as_shown) == 1}
  - {at: 6s, as: ann, that: count(hooded) == 2}
