# A medic mends whoever is worst hurt first, herself included.
format: 1
include: [../rules.yaml, ../escort.yaml]
kinds:
  porter: {extends: traveller}
map: {size: [20, 20]}
spawn:
  - {kind: medic, name: meg, at: [5, 10], stats: {life: 35}}
  - {kind: porter, name: tom, at: [8, 10], stats: {life: 10}}
expect:
  - {at: 2500ms, that: tom.life == 30 and meg.life == 35}
  - {at: 25s, that: tom.life >= 80 and meg.life >= 56 and meg.x == 5}
