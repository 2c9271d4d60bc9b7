# `each` finds an item where it is now, though it jumped into its taker's hands on this very tick.
format: 1
map: {size: [20, 20]}
stats: {shine: {}}
behaviors: {grab: {get: {do: take, target: coin}}}
kinds:
  coin: {portable: true, stats: {shine: 0}}
  magpie:
    speed: 0.1
    radius: 0.05
    sight: {range: 5, angle: 360}
    behavior: grab
    every: {time: 50ms, effects: [{each: coin, within: 0.1, effects: [other.shine += 1]}]}
spawn:
  - {kind: magpie, name: mag, at: [7.9, 7.9]}
  - {kind: coin, name: penny, at: [8.4, 8.4]}
expect:
  - {during: [0s, 1s], that: penny.x > 8 or penny.shine > 0}
  - {at: 1s, that: penny.x < 8}
