# A fence 8 m long lies across the way only because it is turned. One walker goes round it. It shuts on another, who is
# put beside it.
format: 1
map: {file: yard.obj, up: z}
stats: {up: {}}
kinds:
  fence: {stats: {up: 0}, blocks: me.up, size: [8, 0.4, 1]}
  walker: {speed: 2}
spawn:
  - {kind: fence, name: rail, at: [7, 0, 10], facing: 90}
  - {kind: walker, name: ann, at: [2, 0.5, 10]}
  - {kind: walker, name: bob, at: [7.1, -2, 10]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(12, 0.5, 10)'}
  - {at: 0.5s, effects: [rail.up = 1]}
expect:
  - {at: 1s, that: bob.x >= 7.5 and bob.x < 7.7}
  - {during: [1s, 9s], that: abs(ann.x - 7) >= 0.49 or abs(ann.y) >= 4.29}
  - {at: 7.5s, that: ann.x > 11.5}
