# An outrider throws oil just ahead of a distant foe, and it burns there.
format: 1
include: [../rules.yaml, ../escort.yaml]
kinds:
  dummy: {extends: ambusher, replace: {ambush: keep_still}}
behaviors:
  keep_still: {stand: {do: idle}}
map: {size: [30, 20]}
spawn:
  - {kind: outrider, name: guy, at: [5, 10]}
  - {kind: dummy, name: foe, at: [13, 10], facing: 180}
expect:
  - {at: 1500ms, that: population(fire) == 1 and guy.x < 7}
  - {at: 2s, that: foe.life == 55}
