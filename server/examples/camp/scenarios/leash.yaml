# Drawn too far, a bandit gives up, runs home, heals, is rid of its poison and forgets the fight.
format: 1
include: [../rules.yaml]
map: {size: [70, 10]}
spawn:
  - {kind: bandit, name: thug, at: [5, 5]}
  - {kind: hero, name: puller, at: [7, 5]}
script:
  - {at: 0s, as: puller, do: attack, target: thug}
  - {at: 1.5s, as: puller, do: move, to: 'point(65, 5)'}
  - {at: 7s, effects: ['spawn(poison, at: thug, owner: puller)']}
expect:
  - {by: 8s, that: thug.evading and thug.x > 24 and thug.life < 80}
  - {during: [0s, 16s], that: thug.x < 27}
  - {during: [11s, 16s], as: thug, that: 'distance(home) < 3 and me.life == 80 and not remembers(threat) and not me.engaged'}
