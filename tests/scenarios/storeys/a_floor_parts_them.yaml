# One stands right over another. Neither sees, strikes, blasts nor crowds the other, but a shout carries.
format: 1
map: {file: decks.obj, up: z}
stats: {life: {}}
concepts: {blow: {}, din: {}}
actions:
  strike: {range: 4, effects: [target.life -= 1]}
  blast: {effects: [{each: brawler, within: 6, effects: [other.life -= 10]}]}
  whisper: {noise: 2}
  shout: {noise: 3}
behaviors:
  wait: {rest: {do: idle}}
kinds:
  brawler:
    speed: 2
    stats: {life: 100}
    sight: {range: 10, angle: 360}
    synthesis: {strike: [{remember: blow}], whisper: [{remember: blow}], shout: [{remember: din}]}
    behavior: wait
spawn:
  - {kind: brawler, name: below, at: [8, 2, 40]}
  - {kind: brawler, name: above, at: [8, 2, 42.5]}
  - {kind: brawler, name: beside, at: [10, 2, 42.5]}
script:
  - {at: 1s, as: above, do: strike, target: below}
  - {at: 2s, as: above, do: strike, target: beside}
  - {at: 3s, as: above, do: blast}
  - {at: 4s, as: above, do: whisper}
  - {at: 5s, as: above, do: shout}
  - {at: 6s, as: beside, do: move, to: 'point(8.4, 2)'}
expect:
  - {during: [0s, 9s], as: below, that: not knows(above) and not knows(beside) and not remembers(blow)}
  - {during: [0s, 9s], that: below.life == 100 and below.x == 8 and below.y == 2 and below.z == 40}
  - {during: [0s, 6s], that: above.x == 8 and above.y == 2 and above.z == 42.5}
  - {at: 4s, as: beside, that: sees(above) and remembers(blow) and me.life == 89}
  - {at: 4s, as: below, that: 'abs(distance(point(8, 2, 42.5)) - 2.5) < 0.01 and distance(point(8, 2)) < 0.01'}
  - {at: 6s, as: below, that: remembers(din)}
  - {at: 9s, that: above.x == 8 and beside.x > 8.55 and beside.z == 42.5}
