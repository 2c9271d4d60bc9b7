# What a disguised owner left behind does not name him once the hood is off.
format: 1
include: [rules.yaml]
kinds:
  judge: {extends: folk, criteria: {traced: 'is(target, venom) and is(target.owner, rogue)'}}
spawn:
  - {kind: judge, name: ann, at: [5, 5]}
  - {kind: rogue, name: rob, at: [7, 5], stats: {hood: 1}}
script:
  - {at: 0.5s, as: rob, do: poison, target: ann}
  - {at: 1s, effects: ['teleport(rob, 40, 5)', rob.hood = 0]}
  - {at: 2s, effects: ['teleport(rob, 9, 5)']}
expect:
  - {at: 5s, as: ann, that: 'sees(rob) and is(who(hurt_by), hooded) and not remembers(hurt_by, rob) and count(traced) == 0'}
