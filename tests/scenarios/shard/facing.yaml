# An agent faces the way it walks, and faces its target when it acts. What is at its own place is within any angle.
format: 1
map: {size: [30, 30]}
actions: {wave: {range: 9}}
kinds:
  guard: {speed: 2, sight: {range: 9, angle: 30}}
  stone: {}
spawn:
  - {kind: guard, name: bors, at: [10, 10], facing: 0}
  - {kind: stone, name: underfoot, at: [10, 10]}
  - {kind: stone, name: south, at: [10, 18]}
  - {kind: stone, name: west, at: [4, 12]}
script:
  - {at: 1s, as: bors, do: move, to: 'point(10, 12)'}
  - {at: 3s, as: bors, do: wave, target: west}
expect:
  - {at: 500ms, as: bors, that: sees(underfoot) and count(stone) == 1}
  - {at: 2.9s, as: bors, that: sees(south) and not knows(west) and abs(me.y - 12) < 0.25}
  - {at: 3.3s, as: bors, that: sees(west) and not sees(south)}
