# A far sentry does not pause at a point of its route that it already stands on.
format: 1
detail: {}
map: {size: [40, 40]}
behaviors: {rounds: {patrol: {do: move, to: route}}}
kinds:
  sentry: {speed: 2, behavior: rounds}
  near_sentry: {extends: sentry, detail: near}
spawn:
  - {kind: sentry, name: far, at: [5, 5], route: [[5, 5], [25, 5], [25, 15], [5, 15], [5, 5]]}
  - {kind: near_sentry, name: near, at: [5, 25], route: [[5, 25], [25, 25], [25, 35], [5, 35], [5, 25]]}
expect:
  - {during: [0s, 98s], that: abs(far.x - near.x) < 2 and abs(far.y + 20 - near.y) < 2}
