# A fast walker is sent into one who stands, and then past it. The one who stands never moves.
format: 1
map: {size: [30, 10]}
kinds:
  giant: {radius: 1.5, speed: 1}
  runner: {speed: 6}
spawn:
  - {kind: giant, name: hulk, at: [10, 5]}
  - {kind: runner, name: ann, at: [2, 5]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(10, 5)'}
  - {at: 4s, as: ann, do: move, to: 'point(25, 5)'}
expect:
  - {during: [0s, 10s], that: hulk.x == 10 and hulk.y == 5}
  - {at: 10s, that: ann.x > 24}
