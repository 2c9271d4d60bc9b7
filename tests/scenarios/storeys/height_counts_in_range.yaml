# Over the deck's edge they are in plain view of each other: 3 m apart from above, and 3.9 m through the air.
format: 1
map: {file: decks.obj, up: z}
stats: {hits: {}}
actions:
  jab: {range: 3.5, effects: [me.hits += 1]}
  lunge: {range: 4, effects: [me.hits += 10]}
behaviors:
  wait: {rest: {do: idle}}
kinds:
  keen: {stats: {hits: 0}, sight: {range: 4, angle: 360}, criteria: {close: distance(target) < 3.5}, behavior: wait}
  dim: {sight: {range: 3.5, angle: 360}, behavior: wait}
spawn:
  - {kind: keen, name: high, at: [0.5, 2, 42.5]}
  - {kind: dim, name: low, at: [-2.5, 2, 40]}
script:
  - {at: 1s, as: high, do: jab, target: low}
  - {at: 2s, as: high, do: lunge, target: low}
expect:
  - {at: 3s, as: high, that: sees(low) and abs(distance(low) - 3.905) < 0.01 and count(close) == 0 and me.hits == 10}
  - {during: [0s, 3s], as: low, that: not sees(high)}
