# A bandit fights whoever has hurt it most, and turns only when another has done a quarter more. A taunt wins it back.
format: 1
include: [../rules.yaml]
map: {size: [20, 20]}
spawn:
  - {kind: bandit, name: thug, at: [10, 10], stats: {max_life: 500}}
  - {kind: hero, name: tank, at: [8.5, 10]}
  - {kind: hero, name: duellist, at: [11.5, 10], stats: {strength: 22}}
script:
  - {at: 0s, as: tank, do: attack, target: thug}
  - {at: 1.5s, as: tank, do: attack, target: thug}
  - {at: 3s, as: duellist, do: attack, target: thug}
  - {at: 7s, effects: [tank.life = 120, duellist.life = 120]}
  - {at: 9s, as: duellist, do: attack, target: thug}
  - {at: 13s, as: tank, do: taunt, target: thug}
  - {at: 14s, effects: [tank.life = 120, duellist.life = 120]}
expect:
  - {at: 9s, as: thug, that: 'remembers(threat, duellist) > remembers(threat, tank)'}
  - {at: 9s, that: tank.life < 120 and duellist.life == 120}
  - {at: 13s, that: duellist.life < 120}
  - {at: 17s, that: tank.life < 120 and duellist.life == 120}
