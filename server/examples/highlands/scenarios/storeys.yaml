# A watchman climbs the ladder to the platform, and a carter walks up to the upper floor of the hall.
format: 1
include: [../highlands.yaml]
spawn:
  - {kind: watchman, name: hob, at: [168, 180, 12]}
  - {kind: carter, name: wat, at: [168, 164, 12]}
script:
  - {at: 0s, as: hob, do: move, to: 'point(150, 190, 17)'}
  - {at: 0s, as: wat, do: move, to: 'point(163, 155, 15)'}
expect:
  - {by: 12s, that: hob.z > 16.9 and hob.x < 151}
  - {by: 25s, that: wat.z > 14.9 and wat.x < 164}
