# Far things drift, die of it and run their timers, on the ticks that their near twins do.
format: 1
detail: {}
map: {size: [20, 20]}
stats:
  fuel: {min: 0}
  heat: {}
  most: {}
  life: {max: me.most}
  beats: {}
kinds:
  torch:
    stats: {fuel: 7.3, heat: 100, most: 12, life: 10, beats: 0}
    drift: {fuel: -1, heat: -me.heat, life: 1}
    dies_when: me.fuel <= 0
    every: {time: 700ms, effects: [me.beats += 1]}
  near_torch: {extends: torch, detail: near}
spawn:
  - {kind: torch, name: far, at: [5, 5]}
  - {kind: near_torch, name: near, at: [9, 5]}
script:
  - {at: 4.15s, effects: [far.fuel += 2, near.fuel += 2, far.life -= 5, near.life -= 5]}
expect:
  - {during: [0s, 9s], that: abs(far.fuel - near.fuel) < 0.000001 and abs(far.life - near.life) < 0.000001}
  - {during: [0s, 9s], that: far.beats == near.beats and abs(far.heat - near.heat) <= 0.2 * near.heat}
  - {during: [0s, 11s], that: exists(far) == exists(near)}
  - {at: 10s, that: not exists(far)}
