# Deer go where their stag goes.
format: 1
include: [../rules.yaml]
map: {size: [90, 30]}
spawn:
  - {kind: stag, name: leader, at: [12, 15], stats: {hunger: 0}}
  - {kind: deer, name: doe, at: [8, 12], stats: {hunger: 0}}
  - {kind: deer, name: hind, at: [7, 15], stats: {hunger: 0}}
  - {kind: deer, name: fawn, at: [8, 18], stats: {hunger: 0}}
script:
  - {at: 3s, as: leader, do: move, to: 'point(22, 15)'}
  - {at: 11s, as: leader, do: move, to: 'point(32, 15)'}
  - {at: 19s, as: leader, do: move, to: 'point(42, 15)'}
  - {at: 27s, as: leader, do: move, to: 'point(52, 15)'}
  - {at: 31s, as: leader, do: idle}
expect:
  - {at: 40s, as: leader, that: 'me.x > 45 and max(distance(doe), distance(hind), distance(fawn)) < 9'}
