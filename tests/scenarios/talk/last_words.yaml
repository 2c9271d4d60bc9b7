# A teller is heard even if it dies on that tick.
format: 1
include: [rules.yaml]
kinds:
  martyr: {extends: folk, dies_when: me.life < 100, on_death: [{each: folk, effects: ['tell(me, other, thief)', 'tell(me, other, culprit)']}]}
spawn:
  - {kind: martyr, name: ann, at: [5, 5]}
  - {kind: folk, name: bob, at: [5, 25]}
  - {kind: rogue, name: rob, at: [7, 5]}
script:
  - {at: 0s, effects: ['remember(ann, thief, rob)']}
  - {at: 1s, as: rob, do: stab, target: ann}
expect:
  - {at: 2s, as: bob, that: not exists(ann) and who(thief) == rob and knows(rob)}
