# A victim knows whose poison it is, but learns nothing of where she has gone.
format: 1
map: {size: [20, 2]}
stats: {life: {}}
concepts: {threat: {adds: true, half_life: forever}}
kinds:
  hero: {}
  poison: {attached: true, every: {time: 1s, effects: [target.life -= 1]}}
  boar:
    stats: {life: 50}
    sight: {range: 5, angle: 360, forget: 1min}
    synthesis: {every: [{remember: threat}]}
spawn:
  - {kind: hero, name: rogue, at: [3, 1]}
  - {kind: hero, name: witch, at: [12, 1]}
  - {kind: boar, name: tusk, at: [1, 1]}
script:
  - {at: 0s, effects: ['spawn(poison, at: tusk, owner: rogue)', 'spawn(poison, at: tusk, owner: witch)']}
  - {at: 500ms, effects: ['teleport(rogue, 18, 1)']}
expect:
  - {at: 3.5s, as: tusk, that: 'remembers(threat, rogue) == 3 and remembers(threat, witch) == 3'}
  - {at: 3.5s, as: tusk, that: not knows(witch) and not (last_seen(rogue) < 2s)}
  - {at: 3.5s, as: tusk, that: distance(where(threat)) < 0.1}
