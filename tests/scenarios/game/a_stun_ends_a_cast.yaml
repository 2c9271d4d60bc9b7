# Each stun is over before the cast is due, and falls between two thinks. No cast may land, or start its cooldown.
format: 1
map: {size: [10, 10]}
stats: {stunned: {min: 0}, casts: {}}
actions:
  cast: {duration: 2s, cooldown: 1h, if: not me.stunned, effects: [me.casts += 1]}
behaviors:
  practise: {cast: {do: cast}, rest: {do: idle, weight: 0.1}}
kinds:
  hero: {stats: {casts: 0}, drift: {stunned: -1}}
  mage: {extends: hero, think_rate: 1, behavior: practise}
spawn: [{kind: hero, name: ordered, at: [2, 2]}, {kind: mage, name: willing, at: [8, 8]}]
script:
  - {at: 0s, as: ordered, do: cast}
  - {at: 1.5s, effects: [ordered.stunned = 0.04, willing.stunned = 0.04]}
  - {at: 3s, as: ordered, do: cast}
expect:
  - {during: [0s, 3.4s], that: ordered.casts + willing.casts == 0}
  - {at: 6s, that: ordered.casts == 1 and willing.casts == 1}
