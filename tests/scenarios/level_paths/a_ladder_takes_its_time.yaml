# One climbs and comes down again. A dog's `travels` closes ladders, so it has no path.
format: 1
map:
  file: yard.obj
  up: z
  links:
    - {from: [-9.5, 0, 10], to: [-10.5, 0, 14], type: ladder, time: 3s, both_ways: true}
kinds:
  walker: {speed: 2}
  dog: {speed: 2, travels: {floor: 1, ladder: closed}}
spawn:
  - {kind: walker, name: ann, at: [-5.5, 0, 10]}
  - {kind: dog, name: rex, at: [-6, 4, 10]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(-12, 3, 14)'}
  - {at: 0s, as: rex, do: move, to: 'point(-12, 5, 14)'}
  - {at: 8s, as: ann, do: move, to: 'point(-6, -3, 10)'}
expect:
  - {at: 1.8s, that: ann.z == 10}
  - {at: 3.5s, that: ann.z > 11.7 and ann.z < 12.3}
  - {at: 7.5s, that: ann.z == 14 and ann.y > 2.5}
  - {at: 16s, that: ann.z == 10 and ann.y < -2.5}
  - {at: 16s, that: rex.x == -6 and rex.z == 10}
