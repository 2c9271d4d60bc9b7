# A correction is private, outlasts `forget`, and gives way to the sight of the thing or to an announcement.
format: 1
map: {size: [60, 10]}
kinds:
  servant: {sight: {range: 4, angle: 360, forget: 1s}}
  stove: {known: common}
spawn:
  - {kind: stove, name: moved, at: [6, 5]}
  - {kind: stove, name: scrapped, at: [30, 5]}
  - {kind: stove, at: [40, 5]}
  - {kind: servant, name: ada, at: [5, 5]}
  - {kind: servant, name: bob, at: [55, 5]}
script:
  - {at: 1s, effects: ['teleport(moved, 20, 5)', remove(scrapped)]}
  - {at: 4s, effects: ['teleport(moved, 3, 5)']}
  - {at: 5s, effects: ['teleport(ada, 15, 5)', 'reveal(scrapped, ada)']}
  - {at: 9s, effects: [announce(scrapped), announce(moved)]}
expect:
  - {during: [1.3s, 3.9s], as: ada, that: not knows(moved) and knows(scrapped) and count(stove) == 2}
  - {during: [4.3s, 8.9s], as: ada, that: belief_error(moved) == 0 and misplaced(moved)}
  - {during: [5s, 8.9s], as: ada, that: not knows(scrapped) and count(stove) == 2}
  - {during: [0s, 8.9s], as: bob, that: count(stove) == 3 and not misplaced(moved)}
  - {at: 9s, as: bob, that: count(stove) == 2 and not knows(scrapped) and belief_error(moved) == 0}
  - {at: 12s, as: ada, that: count(stove) == 2 and belief_error(moved) == 0}
