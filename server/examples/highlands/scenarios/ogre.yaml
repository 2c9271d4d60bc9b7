# The ogre fits through the gate, and not through the door of a house. A carter fits through both.
format: 1
include: [../highlands.yaml]
spawn:
  - {kind: ogre, name: grum, at: [168, 200]}
  - {kind: carter, name: wat, at: [170, 204]}
script:
  - {at: 0s, as: grum, do: move, to: 'point(152, 172, 12)'}
  - {at: 0s, as: wat, do: move, to: 'point(184, 167, 12)'}
  - {at: 14s, as: grum, do: move, to: 'point(152, 167, 12)'}
expect:
  - {by: 14s, as: grum, that: 'distance(point(152, 172, 12)) < 1'}
  - {during: [0s, 25s], as: grum, that: 'distance(point(152, 167, 12)) > 3'}
  - {by: 25s, as: wat, that: 'distance(point(184, 167, 12)) < 1'}
