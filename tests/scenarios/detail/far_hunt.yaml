# A far wolf runs down a hare that never stops, though it thinks only once in four seconds.
format: 1
detail: {}
map: {size: [200, 40]}
stats: {life: {}}
actions:
  bite: {range: 2, duration: 300ms, effects: [target.life -= 1]}
behaviors:
  hunt: {bite: {do: bite, target: hare}, wait: {do: idle, weight: 0.1}}
  run: {away: {do: move, to: 'point(195, 35)'}}
kinds:
  wolf: {speed: 5, sight: {range: 20, angle: 360}, behavior: hunt}
  hare: {speed: 3.5, stats: {life: 1}, dies_when: me.life <= 0, behavior: run}
spawn:
  - {kind: wolf, at: [5, 5]}
  - {kind: hare, name: hare, at: [17, 8]}
expect:
  - {at: 5s, that: exists(hare)}
  - {by: 12s, that: not exists(hare)}
