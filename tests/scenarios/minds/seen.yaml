# `seen` fires when something comes into sight or changes action in sight, and not at every look.
format: 1
map: {size: [40, 10]}
concepts: {met: {half_life: 1s}, napper: {}}
kinds:
  guard:
    think_rate: 20
    sight: {range: 8, angle: 360}
    synthesis: {seen: [{if: actor == target, remember: met}, {if: 'doing(actor, sleep)', remember: napper}]}
  tramp: {speed: 1}
spawn:
  - {kind: guard, name: bors, at: [5, 5]}
  - {kind: tramp, name: hob, at: [8, 5]}
script:
  - {at: 2s, as: hob, do: sleep}
  - {at: 4s, effects: ['teleport(hob, 30, 5)']}
  - {at: 5s, effects: ['teleport(hob, 8, 5)']}
expect:
  - {at: 1.9s, as: bors, that: 'abs(remembers(met, hob) - 0.27) < 0.02 and not remembers(napper)'}
  - {at: 2.1s, as: bors, that: 'remembers(met, hob) > 0.9 and remembers(napper, hob)'}
  - {at: 4.9s, as: bors, that: remembers(met) < 0.2}
  - {at: 5.1s, as: bors, that: remembers(met) > 0.9}
