# Only stats are read from the truth as an action lands. What the guard remembers and sees, and how near he takes the
# rogue to be, stay beliefs: he last looked before the rogue stepped away.
format: 1
map: {size: [10, 10]}
stats: {disguised: {visible: true}, fines: {}}
concepts: {thief: {half_life: forever}}
actions:
  glare: {duration: 100ms}
  fine:
    range: 8
    duration: 1s
    if: remembers(thief, target) and is(target, suspect) and sees(target) and last_seen(target) < 0.1s
    effects: [target.fines += 1]
behaviors:
  duty: {fine: {do: fine, target: rogue}, rest: {do: idle, weight: 0.1}}
kinds:
  rogue: {speed: 6, stats: {disguised: 0, fines: 0}}
  guard:
    sight: {range: 9}
    think_rate: 0.01
    criteria: {suspect: distance(target) < 5 and not target.disguised}
    behavior: duty
spawn: [{kind: guard, name: g, at: [2, 5]}, {kind: rogue, name: sly, at: [6, 5]}]
script:
  - {at: 0s, effects: ['remember(g, thief, sly)']}
  - {at: 0s, as: g, do: glare}  # Its end brings on his one think.
  - {at: 0.3s, as: sly, do: move, to: 'point(9, 5)'}
expect:
  - {at: 0.9s, that: sly.fines == 0 and sly.x > 8}
  - {at: 1.5s, that: sly.fines == 1}
