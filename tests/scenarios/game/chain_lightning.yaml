# `each` goes nearest first, takes in `me`, judges `if` before each turn, and finds those who have only just come.
format: 1
map: {size: [60, 10]}
stats: {life: {}, charges: {}, turn: {}}
actions:
  zap:
    effects:
      - teleport(target, me.x + 1.5, me.y)
      - {each: soul, within: 9, if: me.charges > 0, effects: [other.turn = me.charges, me.charges -= 1]}
    range: 60
kinds:
  mage: {tags: [soul], stats: {charges: 3, turn: 0}}
  imp: {tags: [soul], stats: {turn: 0}}
spawn:
  - {kind: imp, name: far, at: [9, 5]}
  - {kind: imp, name: near, at: [4, 5]}
  - {kind: imp, name: fetched, at: [55, 5]}
  - {kind: mage, name: merlin, at: [5, 5]}
script:
  - {at: 1s, as: merlin, do: zap, target: fetched}
expect:
  - {at: 1s, that: merlin.turn == 3 and near.turn == 2 and fetched.turn == 1 and far.turn == 0}
