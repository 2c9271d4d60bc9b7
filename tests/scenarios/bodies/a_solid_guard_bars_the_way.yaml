# There is no path past a solid guard who fills the corridor, until he leaves it.
format: 1
map:
  rows: |
    ....######....
    ..............
    ....######....
behaviors:
  errand: {go: {do: move, to: 'point(13, 1.5)'}, wait: {do: idle, weight: 0.1}}
kinds:
  guard: {radius: 0.4, speed: 2, solid: true}
  walker: {speed: 2, behavior: errand}
spawn:
  - {kind: guard, name: bors, at: [7, 1.5]}
  - {kind: walker, name: ann, at: [1, 1.5]}
script:
  - {at: 8s, as: bors, do: move, to: 'point(12, 0.5)'}
expect:
  - {during: [0s, 8s], that: ann.x < 6.4}
  - {by: 22s, that: ann.x > 12.5}
