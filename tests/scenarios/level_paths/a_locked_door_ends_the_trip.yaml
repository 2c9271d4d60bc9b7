# The door stays shut when used, so the trip has no path.
format: 1
map: {file: yard.obj, up: z}
stats: {tries: {}}
kinds:
  door: {stats: {tries: 0}, blocks: true, size: [0.2, 1.6, 2.5], on_use: [target.tries += 1]}
  walker: {speed: 2}
spawn:
  - {kind: door, name: gate, at: [0, 0, 10]}
  - {kind: walker, name: ann, at: [-4, 0, 10]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(5, 0, 10)'}
expect:
  - {during: [0s, 8s], that: ann.x < -0.39}
  - {at: 8s, that: gate.tries == 1}
