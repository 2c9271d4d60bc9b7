# `move` stops within 0.25 m of a place, or on touching its target. Only bodies that can move are in the way.
format: 1
map: {size: [30, 10]}
behaviors:
  errand: {go: {do: move, to: 'point(20, 2)'}, rest: {do: idle, weight: 0.1}}
  follow: {heel: {do: move, target: ox}}
  roam: {stroll: {do: wander}}
kinds:
  page: {speed: 2, behavior: errand}
  dog: {speed: 4, sight: {range: 20}, behavior: follow}
  ox: {speed: 1, radius: 1}
  boulder: {radius: 1}
  tree: {behavior: roam}
spawn:
  - {kind: page, name: pip, at: [10, 2]}
  - {kind: boulder, at: [15, 2]}
  - {kind: dog, name: rex, at: [2, 7]}
  - {kind: ox, name: babe, at: [12, 7]}
  - {kind: tree, name: oak, at: [25, 5]}
expect:
  - {at: 2.5s, that: abs(pip.x - 15) < 0.5}
  - {during: [0s, 9s], that: pip.y == 2 and oak.x == 25 and oak.y == 5}
  - {during: [5.5s, 9s], as: pip, that: 'distance(point(20, 2)) <= 0.25 and doing(rest)'}
  - {during: [3s, 9s], as: rex, that: abs(distance(babe) - 1.3) < 0.1 and abs(babe.x - 12) < 0.2}
