# One who sees a hood go on or come off links the two identities, also in what it is told later.
format: 1
include: [rules.yaml]
spawn:
  - {kind: folk, name: saw_on, at: [5, 5]}
  - {kind: folk, name: saw_theft, at: [25, 5]}
  - {kind: folk, name: saw_off, at: [45, 5]}
  - {kind: folk, name: told_first, at: [45, 6]}
  - {kind: rogue, name: rob, at: [8, 5]}
script:
  - {at: 1s, effects: [rob.hood = 1]}
  - {at: 2s, effects: ['teleport(rob, 27, 5)']}
  - {at: 3s, as: rob, do: steal, target: saw_theft}
  - {at: 4s, effects: ['teleport(rob, 48, 5)', 'tell(saw_theft, told_first, thief)']}
  - {at: 5s, effects: [rob.hood = 2]}
  - {at: 6s, effects: [rob.hood = 0]}
  - {at: 7s, effects: ['tell(saw_theft, saw_on, thief)', 'tell(saw_theft, saw_off, thief)']}
expect:
  - {at: 1.8s, as: saw_on, that: sees(rob) and count(hooded) == 0}
  - {at: 5.8s, as: told_first, that: 'is(who(thief), monk) and count(hooded) == 0'}
  - {at: 6.5s, as: told_first, that: who(thief) == rob and count(monk) == 0}
  - {at: 8s, as: saw_on, that: who(thief) == rob}
  - {at: 8s, as: saw_off, that: who(thief) == rob}
  - {at: 8s, as: saw_theft, that: 'who(thief) != rob and is(who(thief), hooded)'}
