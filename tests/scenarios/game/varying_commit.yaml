# A commitment gives way to a varying weight only once that is truly the greater.
format: 1
map: {size: [10, 10]}
stats: {fear: {}, calm: {}}
behaviors:
  mood:
    rest: {do: idle, weight: 4, commit: 1min, consider: [{input: me.calm}]}
    panic: {do: wander, weight: me.fear}
kinds:
  deer: {speed: 1, stats: {fear: 0, calm: 1}, behavior: mood}
spawn:
  - {kind: deer, name: doe, at: [5, 5]}
script:
  - {at: 1s, effects: [doe.fear = 4, doe.calm = 0.1]}
  - {at: 2s, effects: [doe.fear = 4.5]}
expect:
  - {during: [0.5s, 1.95s], as: doe, that: doing(rest)}
  - {at: 2.5s, as: doe, that: doing(panic) and score(panic) == 4.5}
