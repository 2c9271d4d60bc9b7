# Two outriders keep their places beside the wagon, at its speed, and turn with it.
format: 1
include: [../rules.yaml, ../escort.yaml]
map: {size: [50, 40]}
spawn:
  - {kind: wagon, name: cart, at: [5, 10], route: [[30, 10], [30, 38]]}
  - {kind: outrider, name: left, at: [3, 6], stats: {ahead: 1, aside: -2}}
  - {kind: outrider, name: right, at: [3, 14], stats: {ahead: 1, aside: 2}}
expect:
  - {during: [5s, 15s], that: abs(left.x - cart.x - 1) < 0.3 and abs(left.y - 8) < 0.2 and abs(right.y - 12) < 0.2}
  - {during: [5s, 15s], that: abs(left.speed - 1.5) < 0.2 and abs(right.speed - 1.5) < 0.2}
  - {during: [24s, 30s], that: abs(left.y - cart.y - 1) < 0.3 and abs(left.x - cart.x - 2) < 0.3}
