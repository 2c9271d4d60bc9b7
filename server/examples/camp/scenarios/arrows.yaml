# An arrow strikes one who stands, and misses one who steps aside while the bow is drawn.
format: 1
include: [../rules.yaml, ../escort.yaml]
kinds:
  porter: {extends: traveller}
map: {size: [20, 60]}
spawn:
  - {kind: archer, at: [4, 5]}
  - {kind: porter, name: slow, at: [14, 5]}
  - {kind: archer, at: [4, 50]}
  - {kind: porter, name: quick, at: [14, 50]}
script:
  - {at: 500ms, as: quick, do: move, to: 'point(14, 52)'}
expect:
  - {at: 1100ms, that: population(arrow) == 2}
  - {at: 2500ms, that: slow.life == 88 and quick.life == 100 and population(arrow) == 0}
