# Nobody can come within a metre of the middle of this table. The mug on it is used and taken from its edge, and it is struck from there.
format: 1
map: {size: [12, 12]}
stats: {uses: {}}
actions: {kick: {effects: [target.uses += 1]}}
kinds:
  table: {solid: true, radius: 1.2, stats: {uses: 0}}
  mug: {portable: true, stats: {uses: 0}, on_use: [target.uses += 1]}
  cook: {speed: 3}
spawn:
  - {kind: table, name: board, at: [6, 6]}
  - {kind: mug, name: cup, at: [6.2, 6]}
  - {kind: cook, name: ann, at: [1, 6]}
script:
  - {at: 0s, as: ann, do: move, target: cup}
  - {at: 2s, as: ann, do: use, target: cup}
  - {at: 3s, as: ann, do: kick, target: board}
  - {at: 5s, as: ann, do: take, target: cup}
expect:
  - {by: 3s, that: cup.uses == 1}
  - {by: 5s, that: board.uses == 1}
  - {at: 6s, that: cup.x == ann.x and ann.x < 4.51}
