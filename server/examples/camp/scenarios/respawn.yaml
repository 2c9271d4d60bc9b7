# In the whole camp: the warlord is back a minute after he falls.
format: 1
include: [../camp.yaml]
script:
  - {at: 1s, effects: [grimjaw.life = 0]}
expect:
  - {during: [2s, 60s], that: population(warlord) == 0}
  - {at: 62s, that: population(warlord) == 1}
