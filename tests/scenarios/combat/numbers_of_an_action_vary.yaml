# They are worked out as the action starts, so a change in mid-cast does not count. Sight follows its stat at once.
format: 1
map: {size: [30, 10]}
stats: {haste: {}, casts: {}, eyes: {}}
actions:
  cast: {range: 2 * me.haste, duration: 4 / me.haste, cooldown: me.haste, effects: [me.casts += 1]}
behaviors:
  casting: {cast: {do: cast, target: post}, wait: {do: idle, weight: 0.1}}
kinds:
  post: {}
  mage: {speed: 2, stats: {haste: 2, casts: 0, eyes: 5}, sight: {range: me.eyes, angle: 360}, behavior: casting}
spawn:
  - {kind: mage, name: ann, at: [5, 5]}
  - {kind: post, at: [8.5, 5]}
  - {kind: post, name: distant, at: [20, 5]}
script:
  - {at: 1s, effects: [ann.haste = 40]}
  - {at: 3s, effects: [ann.eyes = 20]}
expect:
  - {at: 1s, as: ann, that: abs(progress - 0.45) < 0.11 and me.x == 5}
  - {at: 1900ms, that: ann.casts == 0}
  - {at: 3s, as: ann, that: me.casts == 1 and not sees(distant)}
  - {at: 3900ms, as: ann, that: me.casts == 1 and sees(distant)}
  - {at: 4800ms, that: ann.casts == 2}
