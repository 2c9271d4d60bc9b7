# A wanderer keeps near home, and comes back when it is carried off.
format: 1
map: {size: [80, 80]}
behaviors:
  penned: {graze: {do: wander, within: 3}}
  ranging: {graze: {do: wander, within: 14}}
kinds:
  sheep: {speed: 8, behavior: penned}
  goat: {speed: 8, behavior: ranging}
spawn:
  - {kind: sheep, name: dolly, at: [10, 10]}
  - {kind: goat, name: billy, at: [50, 50]}
script:
  - {at: 30s, effects: ['teleport(dolly, 30, 10)']}
expect:
  - {during: [0s, 29s], as: dolly, that: distance(home) <= 3}
  - {by: 29s, as: dolly, that: distance(home) > 2}
  - {during: [35s, 40s], as: dolly, that: distance(home) <= 3}
  - {during: [0s, 40s], as: billy, that: distance(home) <= 14}
  - {by: 40s, as: billy, that: distance(home) > 10}
