# A door that stays shut is tried once, and is then no path for a while. A shut door is seen, and can be used on purpose.
format: 1
map:
  rows: |
    ......#......
    .............
    ......#......
stats: {open: {}, locked: {}, tries: {}}
behaviors:
  errand: {go: {do: move, to: 'point(11.5, 0.5)'}}
kinds:
  door:
    stats: {open: 0, locked: 1, tries: 0}
    blocks: not me.open
    on_use: [target.tries += 1, {if: not target.locked, effects: [target.open = not target.open]}]
  maid: {speed: 4, sight: {range: 9}, behavior: errand}
  porter: {speed: 4}
spawn:
  - {kind: door, name: gate, at: [6.5, 1.5]}
  - {kind: maid, name: ann, at: [2.5, 1.5]}
  - {kind: porter, name: bob, at: [7.6, 2.2]}
script:
  - {at: 4s, effects: [gate.locked = 0]}
  - {at: 10s, as: bob, do: use, target: gate}
expect:
  - {at: 0.5s, as: ann, that: sees(gate) and not knows(bob)}
  - {during: [1.5s, 5.5s], that: gate.tries == 1 and ann.x < 6}
  - {at: 9s, that: gate.tries == 2 and ann.x > 11}
  - {at: 10s, that: gate.tries == 3 and not gate.open}
