# A bandit who is struck shouts. A friend nearby comes, though it saw nothing, and does not pass the shout on.
format: 1
include: [../rules.yaml]
map: {size: [50, 20]}
spawn:
  - {kind: hero, name: archer, at: [5, 10]}
  - {kind: bandit, name: struck, at: [15, 10]}
  - {kind: bandit, name: friend, at: [21, 10]}
  - {kind: bandit, name: stranger, at: [28, 10]}
script:
  - {at: 0s, as: archer, do: frost, target: struck}
expect:
  - {at: 900ms, as: friend, that: not knows(archer)}
  - {by: 2s, as: friend, that: 'remembers(threat, archer) and doing(club)'}
  - {by: 7s, as: friend, that: distance(archer) < 2.1}
  - {during: [0s, 10s], as: stranger, that: not me.engaged and not remembers(threat)}
