# An absent target is passed over for 5 s, or until it is seen somewhere else.
format: 1
map: {size: [60, 20]}
actions: {pat: {}}
behaviors: {life: {greet: {do: pat, target: dog}, rest: {do: idle, weight: 0.1}}}
kinds:
  child: {speed: 4, sight: {range: 6, angle: 360}, behavior: life}
  dog: {speed: 1}
spawn:
  - {kind: child, name: ann, at: [2, 2]}
  - {kind: dog, name: rex, at: [7, 2]}
  - {kind: child, name: bob, at: [2, 18]}
  - {kind: dog, name: fido, at: [7, 18]}
script:
  - {at: 500ms, effects: ['teleport(rex, 50, 2)', 'teleport(fido, 50, 18)']}
  - {at: 3s, effects: ['teleport(fido, 11, 18)']}
expect:
  - {during: [1.5s, 6s], as: ann, that: knows(rex) and doing(rest)}
  - {by: 6.6s, as: ann, that: last_seen(rex) > 5 and score(greet) > 0}
  - {at: 2.9s, as: bob, that: doing(rest)}
  - {at: 3.3s, as: bob, that: doing(greet)}
