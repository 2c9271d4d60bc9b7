format: 1
map: {size: [20, 10]}
kinds:
  table: {radius: 2, solid: true}
  walker: {speed: 3}
spawn:
  - {kind: table, name: board, at: [10, 5]}
  - {kind: walker, name: ann, at: [2, 5]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(18, 5)'}
expect:
  - {during: [0s, 7s], that: 'distance(ann, board) >= 2.29'}
  - {by: 7s, that: ann.x > 17.7}
