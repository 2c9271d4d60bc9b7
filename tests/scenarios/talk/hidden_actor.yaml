# Nobody learns who a hidden actor is: not its victim, and not from what it carries. Keen eyes do.
format: 1
include: [rules.yaml]
spawn:
  - {kind: folk, name: victim, at: [5, 5]}
  - {kind: folk, name: keen, at: [3, 6], stats: {keen_eyes: 2}}
  - {kind: rogue, name: rob, at: [7, 5], stats: {stealth: 1}}
  - {kind: torch, name: light, at: [7.5, 5]}
script:
  - {at: 0.5s, as: rob, do: take, target: light}
  - {at: 1s, as: rob, do: stab, target: victim}
  - {at: 2s, as: rob, do: steal, target: light}
expect:
  - {during: [0s, 3s], as: victim, that: 'not knows(rob) and not remembers(hurt_by, rob) and not remembers(thief, rob)'}
  - {at: 3s, as: victim, that: remembers(hurt_by) and remembers(thief) and not sees(light)}
  - {at: 3s, as: keen, that: sees(rob) and sees(light) and who(thief) == rob}
