# Poison goes on biting after its caster has left off. It earns her the threat and the kill, and ends with its victim.
format: 1
include: [../rules.yaml]
map: {size: [20, 10]}
spawn:
  - {kind: bandit, name: thug, at: [10, 5], stats: {life: 32}}
  - {kind: hero, name: poisoner, at: [8, 5]}
  - {kind: hero, name: swordsman, at: [11.5, 5]}
script:
  - {at: 0s, as: poisoner, do: envenom, target: thug}
  - {at: 500ms, as: swordsman, do: attack, target: thug}
expect:
  - {at: 3.5s, as: thug, that: 'me.life == 7 and remembers(threat, poisoner) > 14'}
  - {at: 5.5s, that: not exists(thug) and population(poison) == 0}
  - {at: 5.5s, that: poisoner.kills == 1 and swordsman.kills == 0}
