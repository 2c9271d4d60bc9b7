# Only `dies_when` runs `on_death` and counts as a death; a lifetime and `remove` do not. The killer is `actor`.
format: 1
map: {size: [10, 10]}
stats: {life: {}, kills: {}}
concepts: {grief: {}}
actions: {swat: {range: 3, effects: [target.life = 0]}}
kinds:
  fly: {stats: {life: 1}, lifetime: 3s, dies_when: me.life <= 0, on_death: [spawn(stain), actor.kills += 1]}
  stain: {}
  child: {stats: {kills: 0}, sight: {range: 9, angle: 360}, synthesis: {death: [{if: actor == target, remember: grief}]}}
spawn:
  - {kind: child, name: kid, at: [5, 5]}
  - {kind: fly, name: swatted, at: [6, 5]}
  - {kind: fly, name: removed, at: [4, 5]}
  - {kind: fly, name: aged, at: [5, 6]}
script:
  - {at: 1s, as: kid, do: swat, target: swatted}
  - {at: 2s, effects: [remove(removed)]}
expect:
  - {at: 1s, as: kid, that: 'remembers(grief, swatted) == 1 and kid.kills == 1 and not knows(swatted)'}
  - {at: 2.95s, that: exists(aged)}
  - {at: 3s, as: kid, that: population(fly) == 0 and count(fly) == 0}
  - {at: 4s, as: kid, that: 'population(stain) == 1 and not remembers(grief, removed) and not remembers(grief, aged)'}
