# A player hits a bandit, runs round one hairpin bend and stands there, 4 m past it.
# The bandit must come round and strike, rather than give up.
format: 1
include: [../rules.yaml]
map:
  rows: |
    ..............
    ###########...
    ..............
spawn:
  - {kind: bandit, name: m, at: [1, 0.5]}
  - {kind: hero, name: p, at: [8, 0.5]}
script:
  - {at: 0s, as: p, do: frost, target: m}
  - {at: 1.1s, as: p, do: move, to: 'point(7, 2.5)'}
expect:
  - {by: 15s, that: p.life < 118}
