# The dead drop what they carried, and whoever picks it up first has it.
format: 1
include: [../rules.yaml]
map: {size: [20, 10]}
spawn:
  - {kind: bandit, name: thug, at: [10, 5], stats: {life: 10, gold: 12}}
  - {kind: rogue, name: quick, at: [7, 5]}
  - {kind: rogue, name: late, at: [1, 5]}
expect:
  - {by: 3s, that: not exists(thug) and population(purse) == 1}
  - {at: 6s, that: population(purse) == 0 and quick.gold + late.gold == 12 and quick.gold * late.gold == 0}
