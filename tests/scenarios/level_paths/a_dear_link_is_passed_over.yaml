# A vault over the wall is the shortest way. For one kind it costs so much that the doorway is cheaper.
format: 1
map:
  file: yard.obj
  up: z
  links:
    - {from: [-1, 6, 10], to: [1, 6, 10], type: vault, time: 1s}
kinds:
  walker: {speed: 2}
  elder: {speed: 2, travels: {floor: 1, vault: 10}}
spawn:
  - {kind: walker, name: ann, at: [-3, 6, 10]}
  - {kind: elder, name: bob, at: [-4, 5, 10]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(3, 6, 10)'}
  - {at: 0s, as: bob, do: move, to: 'point(4, 5, 10)'}
expect:
  - {at: 3.5s, that: ann.x > 2.5}
  - {by: 4s, that: bob.y < 0.8}
  - {at: 8s, that: bob.x > 3.5}
