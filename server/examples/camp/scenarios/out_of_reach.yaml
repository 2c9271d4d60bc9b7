# A player on an island shoots a bandit, which cannot get at them.
# The bandit must give up and heal, or get away. It must not stand there and die.
format: 1
include: [../rules.yaml]
map:
  rows: |
    ........~~~~~~~.....
    ........~~~~~~~.....
    ........~~~~~~~.....
    ........~~~~.~~.....
    ........~~~~~~~.....
    ........~~~~~~~.....
    ........~~~~~~~.....
spawn:
  - {kind: bandit, name: m, at: [4, 3.5]}
  - {kind: hero, name: p, at: [12.5, 3.5]}
script:
  - {at: 0.0s, as: p, do: frost, target: m}
  - {at: 1.2s, as: p, do: frost, target: m}
  - {at: 2.4s, as: p, do: frost, target: m}
  - {at: 3.6s, as: p, do: frost, target: m}
  - {at: 4.8s, as: p, do: frost, target: m}
  - {at: 6.0s, as: p, do: frost, target: m}
  - {at: 7.2s, as: p, do: frost, target: m}
  - {at: 8.4s, as: p, do: frost, target: m}
  - {at: 9.6s, as: p, do: frost, target: m}
  - {at: 10.8s, as: p, do: frost, target: m}
  - {at: 12.0s, as: p, do: frost, target: m}
  - {at: 13.2s, as: p, do: frost, target: m}
  - {at: 14.4s, as: p, do: frost, target: m}
  - {at: 15.6s, as: p, do: frost, target: m}
  - {at: 16.8s, as: p, do: frost, target: m}
  - {at: 18.0s, as: p, do: frost, target: m}
  - {at: 19.2s, as: p, do: frost, target: m}
  - {at: 20.4s, as: p, do: frost, target: m}
  - {at: 21.6s, as: p, do: frost, target: m}
  - {at: 22.8s, as: p, do: frost, target: m}
  - {at: 24.0s, as: p, do: frost, target: m}
  - {at: 25.2s, as: p, do: frost, target: m}
  - {at: 26.4s, as: p, do: frost, target: m}
  - {at: 27.6s, as: p, do: frost, target: m}
  - {at: 28.8s, as: p, do: frost, target: m}
  - {at: 30.0s, as: p, do: frost, target: m}
  - {at: 31.2s, as: p, do: frost, target: m}
  - {at: 32.4s, as: p, do: frost, target: m}
  - {at: 33.6s, as: p, do: frost, target: m}
  - {at: 34.8s, as: p, do: frost, target: m}
expect:
  - {during: [0s, 38s], that: m.life > 60}
