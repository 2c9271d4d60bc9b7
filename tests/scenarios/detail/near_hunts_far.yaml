# A near wolf sees a far hare where it truly is, and so can run it down.
format: 1
detail: {}
map: {size: [900, 40]}
stats: {life: {}}
actions:
  bite: {range: 1.5, duration: 300ms, effects: [target.life -= 1]}
behaviors:
  hunt: {bite: {do: bite, target: hare}, wait: {do: idle, weight: 0.1}}
  run: {away: {do: move, to: 'point(895, 35)'}}
kinds:
  wolf: {detail: near, speed: 5, sight: {range: 20, angle: 360}, behavior: hunt}
  hare: {speed: 3.5, stats: {life: 1}, dies_when: me.life <= 0, behavior: run}
spawn:
  - {kind: wolf, at: [5, 5]}
  - {kind: hare, name: hare, at: [18, 8]}
expect:
  - {by: 15s, that: not exists(hare)}
