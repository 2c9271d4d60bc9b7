# A respawn comes that long after the end, with the entry's stats, and without the old name.
format: 1
map: {size: [10, 10]}
stats: {life: {visible: true}}
kinds:
  rat: {stats: {life: 1}}
  big_rat: {extends: rat}
  cat: {sight: {range: 9, angle: 360}, criteria: {stout: target.life == 5}}
spawn:
  - {kind: big_rat, name: first, at: [2, 2], respawn: 2s, stats: {life: 5}}
  - {kind: cat, name: tom, at: [5, 5]}
script:
  - {at: 1s, effects: [remove(first)]}
expect:
  - {during: [1s, 2.95s], that: population(rat) == 0}
  - {during: [3s, 9s], that: population(rat) == 1 and not exists(first)}
  - {at: 4s, as: tom, that: count(stout) == 1 and not knows(first)}
