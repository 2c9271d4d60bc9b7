# In his last phase the warlord stomps, clubs twice and stands winded, and then goes round again.
format: 1
include: [../rules.yaml]
map: {size: [30, 30]}
spawn:
  - {kind: warlord, name: boss, at: [15, 15], stats: {phase: 3}}
  - {kind: hero, name: tank, at: [13.5, 15], stats: {max_life: 1000}}
expect:
  - {by: 2.5s, that: tank.chilled > 0}
  - {during: [2.5s, 3.5s], as: boss, that: doing(club)}
  - {during: [4.5s, 5.5s], as: boss, that: doing(rampage) and doing(idle)}
  - {during: [6.5s, 8.5s], as: boss, that: doing(club) and tank.chilled <= 0}
  - {at: 11.5s, that: tank.chilled > 0}
