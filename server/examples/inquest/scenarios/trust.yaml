# The constable takes a known liar's word for nothing, and a stranger's for little.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
start_hour: 1
spawn:
  - {kind: constable, name: law, at: [10, 10]}
  - {kind: urchin, name: honest, at: [9, 10]}
  - {kind: urchin, name: cheat, at: [11, 10]}
  - {kind: hero, name: stranger, at: [10, 11]}
  - {kind: merchant, name: first, at: [35, 5]}
  - {kind: merchant, name: second, at: [35, 10]}
  - {kind: merchant, name: third, at: [35, 15]}
script:
  - {at: 1s, effects: ['remember(law, liar, cheat)']}
  - at: 2s
    effects:
      - 'tell(honest, law, thief, about: first)'
      - 'tell(cheat, law, thief, about: second)'
      - 'tell(stranger, law, thief, about: third)'
expect:
  - {at: 3s, as: law, that: 'abs(remembers(thief, first) - 0.8) < 0.01'}
  - {at: 3s, as: law, that: 'not remembers(thief, second)'}
  - {at: 3s, as: law, that: 'abs(remembers(thief, third) - 0.2) < 0.01'}
