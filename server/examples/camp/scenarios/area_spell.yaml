# A fireball burns every mob near its target, and each knows whom to blame. A wall stops it.
format: 1
include: [../rules.yaml]
map:
  rows: |
    ....................
    .........#####......
    ....................
    ....................
    ....................
    ....................
spawn:
  - {kind: hero, name: wizard, at: [1.5, 2.5]}
  - {kind: bandit, name: struck, at: [11.5, 2.5]}
  - {kind: bandit, name: beside, at: [11.5, 4.5]}
  - {kind: bandit, name: sheltered, at: [11.5, 0.5]}
  - {kind: bandit, name: distant, at: [17.5, 2.5]}
script:
  - {at: 0s, as: struck, do: idle}
  - {at: 0s, as: beside, do: idle}
  - {at: 0s, as: sheltered, do: idle}
  - {at: 0s, as: distant, do: idle}
  - {at: 0s, as: wizard, do: fireball, target: struck}
expect:
  - {at: 2s, that: struck.life == 60 and beside.life == 60}
  - {at: 2s, that: sheltered.life == 80 and distant.life == 80}
  - {at: 2s, as: beside, that: 'remembers(threat, wizard) > 19'}
