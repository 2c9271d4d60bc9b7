# A sweep strikes those in front, and knocks them back as far as a wall lets it.
format: 1
include: [../rules.yaml, ../escort.yaml]
kinds:
  dummy: {extends: ambusher, replace: {ambush: keep_still}}
  swordsman: {extends: traveller}
behaviors:
  keep_still: {stand: {do: idle}}
map:
  rows: |
    ..........
    ..........
    ..........
    .......#..
    .......#..
    ..........
    ..........
    ..........
spawn:
  - {kind: swordsman, name: guy, at: [4, 4]}
  - {kind: dummy, name: walled, at: [5.5, 4]}
  - {kind: dummy, name: open, at: [5, 5.5]}
  - {kind: dummy, name: behind, at: [2.5, 4]}
script:
  - {at: 0s, as: guy, do: sweep, target: walled}
expect:
  - {at: 1150ms, that: open.speed > 5}
  - {at: 2s, that: 'walled.life == 46 and abs(walled.x - 6.6) < 0.05 and abs(distance(open, guy) - 3.8) < 0.05'}
  - {at: 2s, that: behind.life == 60 and behind.x == 2.5}
