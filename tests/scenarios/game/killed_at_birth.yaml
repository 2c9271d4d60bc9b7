# What one list both spawns and kills dies later, by nobody's hand.
format: 1
map: {size: [10, 10]}
stats: {life: {}, kills: {}}
actions:
  sacrifice: {effects: [spawn(imp), {each: imp, effects: [other.life = 0]}]}
kinds:
  hero: {stats: {kills: 0}}
  imp: {stats: {life: 2}, dies_when: me.life <= 0, on_death: [actor.kills += 1, emit(died)]}
spawn: [{kind: hero, name: warlock}]
script: [{at: 0s, as: warlock, do: sacrifice}]
expect:
  - {at: 1s, that: emitted(died) == 1 and population(imp) == 0 and warlock.kills == 0}
