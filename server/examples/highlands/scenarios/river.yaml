# A carter goes round by the bridge, a crow flies straight over the water, and a trout swims under the bridge.
format: 1
include: [../highlands.yaml]
spawn:
  - {kind: carter, name: wat, at: [285, 180]}
  - {kind: crow, name: kaw, at: [285, 178]}
  - {kind: trout, name: fin, at: [312, 190]}
script:
  - {at: 0s, as: wat, do: move, to: 'point(342, 180)'}
  - {at: 0s, as: kaw, do: move, to: 'point(342, 178)'}
  - {at: 0s, as: fin, do: move, to: 'point(312, 220)'}
expect:
  - {during: [0s, 35s], that: 'not on(wat, water) and on(fin, water)'}
  - {by: 20s, that: 'on(wat, road) and abs(wat.x - 312) < 1 and wat.z > 6'}
  - {by: 35s, that: wat.x > 341}
  - {by: 6s, that: 'on(kaw, water)'}
  - {by: 10s, that: kaw.x > 341}
  - {by: 18s, that: fin.y > 219}
