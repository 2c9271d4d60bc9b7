# An item is in one pair of hands at most. Full hands take nothing, the robbed know it, and a holder's end drops it.
format: 1
map: {size: [20, 10]}
kinds:
  bearer: {speed: 3, sight: {range: 1, angle: 10}}
  onlooker: {sight: {range: 20, angle: 360}}
  mug: {known: at_start, portable: true}
spawn:
  - {kind: mug, name: cup, at: [5, 5]}
  - {kind: mug, name: beaker, at: [5, 5.5]}
  - {kind: bearer, name: ann, at: [5.5, 5]}
  - {kind: bearer, name: bob, at: [4.7, 5]}
  - {kind: onlooker, name: olga, at: [10, 1]}
script:
  - {at: 1s, as: ann, do: take, target: cup}
  - {at: 2s, as: ann, do: take, target: beaker}
  - {at: 3s, as: bob, do: take, target: cup}
  - {at: 4s, as: bob, do: move, to: 'point(2, 8)'}
  - {at: 7s, effects: [remove(bob)]}
expect:
  - {at: 2.5s, as: olga, that: held(cup) and not held(beaker)}
  - {at: 3s, as: ann, that: not carrying(mug) and held(cup) and knows(bob)}
  - {during: [4s, 6.9s], that: cup.x == bob.x and cup.y == bob.y}
  - {at: 6.9s, as: olga, that: held(cup) and belief_error(cup) < 0.1}
  - {at: 7s, that: abs(cup.x - 2) < 0.3}
  - {at: 7.5s, as: olga, that: not held(cup) and misplaced(cup) and not knows(bob)}
