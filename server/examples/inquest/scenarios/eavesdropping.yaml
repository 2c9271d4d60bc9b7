# Gossip reaches whoever stands within 4 m.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
spawn:
  - {kind: urchin, name: talker, at: [5, 5]}
  - {kind: urchin, name: friend, at: [6, 5]}
  - {kind: urchin, name: close_by, at: [5, 8]}
  - {kind: urchin, name: far_off, at: [5, 11]}
  - {kind: merchant, name: culprit, at: [35, 15]}
script:
  - {at: 0s, effects: ['remember(talker, thief, culprit)']}
  - {at: 1s, as: talker, do: gossip, target: friend}
expect:
  - {at: 3s, as: close_by, that: who(thief) == culprit}
  - {at: 3s, as: far_off, that: not remembers(thief)}
