# With no `time` it is crossed at the body's speed, and without `both_ways` there is no way back.
format: 1
map:
  file: yard.obj
  up: z
  links:
    - {from: [13.5, 0, 10], to: [17.5, 0, 10], type: jump}
kinds: {walker: {speed: 2}}
spawn: [{kind: walker, name: ann, at: [9.5, 0, 10]}]
script:
  - {at: 0s, as: ann, do: move, to: 'point(21, 0, 10)'}
  - {at: 7s, as: ann, do: move, to: 'point(10, 0, 10)'}
expect:
  - {at: 3s, that: abs(ann.x - 15.5) < 0.3}
  - {during: [6.5s, 12s], that: ann.x > 20.5}
