# An order that comes half way up waits until the top. A teleport does not wait.
format: 1
map:
  file: yard.obj
  up: z
  links:
    - {from: [-9.5, 0, 10], to: [-10.5, 0, 14], type: ladder, time: 3s, both_ways: true}
kinds: {walker: {speed: 2}}
spawn:
  - {kind: walker, name: ann, at: [-7.5, 0, 10]}
  - {kind: walker, name: bob, at: [-12.5, 0, 14]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(-12, 3, 14)'}
  - {at: 0s, as: bob, do: move, to: 'point(-5, 3, 10)'}
  - {at: 2s, as: ann, do: move, to: 'point(-6, -3, 10)'}
  - {at: 2s, effects: ['teleport(bob, -3, 3, 10)']}
expect:
  - {during: [2.2s, 10s], that: bob.z == 10 and bob.y > 2.5}
  - {by: 4.2s, that: ann.z == 14}
  - {at: 10s, that: ann.z == 10 and ann.y < -2.5}
