# Bounds and starting stats read other stats after those are bounded, whichever is declared first.
format: 1
map: {size: [10, 10]}
stats:
  life: {max: me.most}
  most: {min: me.level * 2, max: me.level * 10}
  armour: {max: me.life}
  level: {}
  copy: {}
  mana: {max: me.most_mana}
  most_mana: {}
  low: {max: me.high}
  high: {min: me.low}
kinds:
  knight: {stats: {life: 100, most: 100, armour: 100, level: 10}}
  squire: {stats: {life: me.most, most: 0, level: 5}}
  page: {stats: {copy: me.life, life: 100, most: 50 + random(), level: 1}}
  mage: {stats: {mana: 30, most_mana: me.mana}}
  witch: {stats: {copy: me.mana / 2, mana: 30, most_mana: me.copy * 4}}
  scales: {stats: {low: 9, high: 4}}
spawn:
  - {kind: knight, name: kay}
  - {kind: squire, name: sam}
  - {kind: page, name: pip}
  - {kind: mage, name: mab}
  - {kind: witch, name: wyn}
  - {kind: scales, name: pair}
script:
  - {at: 1s, as: kay, effects: [me.level = 1, {if: me.life == 10 and me.armour == 10, effects: [emit(at_once)]}]}
expect:
  - {at: 0s, that: sam.life == 10}
  - {at: 0s, that: pip.life == 10 and pip.copy == 10}
  - {at: 0s, that: mab.mana == 30 and mab.most_mana == 30}
  - {at: 0s, that: wyn.mana == 30 and wyn.most_mana == 60}
  - {at: 0s, that: pair.low == 4 and pair.high == 4}
  - {at: 2s, that: emitted(at_once) == 1}
