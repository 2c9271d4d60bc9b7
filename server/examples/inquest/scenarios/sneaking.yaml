# A player who keeps to the tall grass reaches the apples. One who takes the path is thrown out.
format: 1
include: [../inquest.yaml]
spawn:
  - {kind: hero, name: sneak, at: [44, 14.5]}
  - {kind: hero, name: blunderer, at: [44, 17]}
script:
  - {at: 1s, as: sneak, do: move, to: 'point(48.5, 14.5)'}
  - {at: 3s, as: sneak, do: move, to: 'point(49, 10)'}
  - {at: 5s, as: sneak, do: move, target: apples}
  - {at: 11s, as: sneak, do: use, target: apples}
  - {at: 15s, as: blunderer, do: move, to: 'point(61, 21)'}
expect:
  - {by: 14s, that: sneak.apples == 1}
  - {during: [0s, 14s], as: sentry, that: not knows(sneak)}
  - {by: 20s, that: blunderer.x > 47}
  - {by: 20s, as: sentry, that: doing(challenge)}
