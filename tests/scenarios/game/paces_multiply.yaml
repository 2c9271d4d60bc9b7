# The paces on a stack multiply. A speed of 0 holds a walker for as long as it lasts, and the trip then goes on.
format: 1
map: {size: [60, 10]}
stats: {rooted: {}}
behaviors:
  day: {errand: {do: fetch, pace: 0.5}}
  fetch: {go: {do: move, to: 'point(58, 5)', pace: 3}}
kinds:
  runner: {speed: 'if(me.rooted, 0, 2)', stats: {rooted: 0}, think_rate: 20, behavior: day}
spawn:
  - {kind: runner, name: hare, at: [2, 5]}
script:
  - {at: 2s, effects: [hare.rooted = 1]}
  - {at: 9s, effects: [hare.rooted = 0]}
expect:
  - {during: [1.95s, 8.95s], that: abs(hare.x - 8) < 0.01}
  - {at: 9.95s, that: abs(hare.x - 11) < 0.01}
