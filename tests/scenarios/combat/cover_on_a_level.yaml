# On a 3D level too, the gate holds where the body comes to rest.
format: 1
map: {file: ../level_paths/yard.obj, up: z}
behaviors:
  hiding:
    hide: {do: move, target: ogre, to: {around: me, within: 8, if: 'not clear(candidate, target)'}}
    stay: {do: idle, weight: 0.1}
kinds:
  ogre: {}
  hare: {speed: 3, sight: {range: 20, angle: 360}, behavior: hiding}
spawn:
  - {kind: ogre, name: grum, at: [5, 0, 10]}
  - {kind: hare, name: hazel, at: [-4, 0, 10]}
expect:
  - {at: 0s, that: 'clear(hazel, grum)'}
  - {during: [3s, 8s], that: 'not clear(hazel, grum) and hazel.speed == 0 and hazel.z == 10'}
