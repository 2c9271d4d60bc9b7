# A warlord drops a second purse one time in four.
format: 1
include: [../rules.yaml]
map: {size: [60, 60]}
spawn:
  - {kind: warlord, count: 80}
script:
  - {at: 0s, effects: [{each: warlord, effects: [other.life = 0]}]}
expect:
  - {at: 1s, that: population(warlord) == 0 and population(purse) > 86 and population(purse) < 116}
