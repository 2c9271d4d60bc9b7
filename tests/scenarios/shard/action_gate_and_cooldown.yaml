# An action's own `if` and `cooldown` put every option that does it out. Its effects run in order.
format: 1
map: {size: [10, 10]}
stats: {mana: {}, casts: {}, echo: {}}
actions:
  cast: {cooldown: 2s, if: me.mana > 0, effects: [me.mana -= 1, me.casts += 1, me.echo = me.casts * 10]}
behaviors:
  life: {one: {do: cast}, other: {do: cast}, rest: {do: sleep, weight: 0.1}}
kinds:
  mage: {stats: {mana: 2, casts: 0, echo: 0}, think_rate: 20, behavior: life}
spawn:
  - {kind: mage, name: merlin, at: [2, 2]}
expect:
  - {during: [100ms, 1.95s], as: merlin, that: me.casts == 1 and me.echo == 10 and doing(rest)}
  - {during: [2.1s, 7s], as: merlin, that: me.casts == 2 and me.echo == 20 and doing(rest)}
