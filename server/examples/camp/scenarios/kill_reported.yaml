# Hosts hear of each kill once, with its killer, even when two blows land on the same tick. A hero's death is a kill too.
format: 1
include: [../rules.yaml]
map: {size: [20, 10]}
spawn:
  - {kind: bandit, name: thug, at: [10, 5], stats: {life: 10}}
  - {kind: hero, name: first, at: [8.5, 5]}
  - {kind: hero, name: second, at: [11.5, 5]}
script:
  - {at: 0s, as: first, do: attack, target: thug}
  - {at: 0s, as: second, do: attack, target: thug}
  - {at: 3s, as: first, effects: [second.life = 0]}
expect:
  - {at: 900ms, that: emitted(kill) == 0}
  - {at: 2s, that: 'emitted(kill) == 1 and emitted(kill, first) == 1 and first.kills == 1 and second.kills == 0'}
  - {at: 4s, that: 'emitted(kill) == 2 and emitted(kill, first) == 2'}
