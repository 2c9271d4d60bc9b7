format: 1
map: {size: [30, 10]}
stats: {reach: {}}
actions:
  bombard: {aim: point, external: true, range: me.reach, timeout: 2s}
behaviors:
  shelling: {fire: {do: bombard, to: 'point(20, 5)'}}
kinds:
  cannon: {speed: 5, stats: {reach: 10}, behavior: shelling}
spawn:
  - {kind: cannon, name: gun, at: [5, 5]}
expect:
  - {during: [1500ms, 3s], as: gun, that: doing(bombard) and abs(me.x - 10) < 0.3}
