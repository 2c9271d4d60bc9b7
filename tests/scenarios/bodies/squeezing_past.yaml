# In a corridor too narrow for both, a walker squeezes past one who stands.
format: 1
map:
  rows: |
    ....######....
    ..............
    ....######....
kinds:
  walker: {radius: 0.4, speed: 2}
spawn:
  - {kind: walker, name: idler, at: [7, 1.5]}
  - {kind: walker, name: ann, at: [1, 1.5]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(13, 1.5)'}
expect:
  - {during: [0s, 15s], that: idler.x == 7}
  - {by: 15s, that: ann.x > 12.5}
