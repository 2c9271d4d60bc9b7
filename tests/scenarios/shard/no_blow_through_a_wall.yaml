# In range is not enough: a wall stops an effect and water does not. A script does not walk into range.
format: 1
map:
  rows: |
    .#........
    .#........
    .~........
stats: {life: {}}
actions: {stab: {range: 3, effects: [target.life -= 1]}}
kinds:
  orc: {speed: 2, stats: {life: 5}}
spawn:
  - {kind: orc, name: walled_in, at: [0.5, 0.5]}
  - {kind: orc, name: on_the_bank, at: [0.5, 2.5]}
  - {kind: orc, name: behind_wall, at: [2.5, 0.5]}
  - {kind: orc, name: over_water, at: [2.5, 2.5]}
  - {kind: orc, name: far_off, at: [9.5, 0.5]}
script:
  - {at: 1s, as: walled_in, do: stab, target: behind_wall}
  - {at: 1s, as: on_the_bank, do: stab, target: over_water}
  - {at: 1s, as: far_off, do: stab, target: behind_wall}
expect:
  - {at: 5s, that: behind_wall.life == 5 and over_water.life == 4 and far_off.x == 9.5}
