format: 1
map: {size: [20, 10]}
kinds:
  body: {speed: 2, radius: 0.5}
spawn:
  - {kind: body, name: a, at: [5, 5]}
  - {kind: body, name: b, at: [12, 5]}
script:
  - {at: 1s, effects: ['push(b, -20, from: a)', 'face(a, 90)']}
expect:
  - {at: 1100ms, that: b.x > 7 and b.x < 11}
  - {at: 2s, that: abs(b.x - 6) < 0.01 and a.x == 5 and a.facing == 90}
