# What cannot be reached can still be fled from, also through a behavior.
format: 1
map: {rows: "..........~.....\n..........~.....\n..........~.....\n"}
stats: {fear: {}}
actions: {hit: {}}
behaviors:
  b: {run: {do: panic, target: archer, if: me.fear > 0, weight: 5}, fight: {do: hit, target: archer}}
  panic: {away: {do: flee}}
kinds: {dog: {speed: 3, stats: {fear: 0}, sight: {range: 20, angle: 360}, behavior: b}, archer: {speed: 1}}
spawn: [{kind: dog, name: d, at: [8.5, 1.5]}, {kind: archer, name: a, at: [13.5, 1.5]}]
script: [{at: 2s, effects: [d.fear = 1]}]
expect: [{by: 3s, as: d, that: doing(flee)}]
