# A sleeper hears within `noise`, but who did it to whom is nobody, which equals and fits nothing.
format: 1
map: {size: [30, 10]}
concepts: {din: {}, named: {}}
actions: {bang: {range: 2, noise: 6}}
behaviors: {rest: {nap: {do: sleep}}}
kinds:
  miller:
    sight: {range: 20, angle: 360}
    behavior: rest
    criteria: {anyone: true}
    synthesis:
      bang:
        - {remember: din}
        - {if: 'actor == target or actor == me or is(actor, lout) or is(target, anyone)', remember: named}
  lout: {}
spawn:
  - {kind: miller, name: near, at: [10.9, 5]}
  - {kind: miller, name: far, at: [11.1, 5]}
  - {kind: lout, name: hob, at: [5, 5]}
  - {kind: lout, name: nob, at: [4, 5]}
script:
  - {at: 1s, as: hob, do: bang, target: nob}
expect:
  - {at: 1s, as: near, that: remembers(din) and not remembers(named) and distance(where(din)) < 6 and doing(sleep)}
  - {at: 2s, as: far, that: not remembers(din)}
