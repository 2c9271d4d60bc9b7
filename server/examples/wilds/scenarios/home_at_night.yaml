# A hungry wolf gives up the hunt at dusk, and sleeps at home.
format: 1
include: [../rules.yaml]
day_length: 12min
start_hour: 19.9
map: {size: [60, 20]}
spawn:
  - {kind: wolf, name: grey, at: [5, 10], stats: {hunger: 1}}
script:
  - {at: 0s, effects: ['teleport(grey, 50, 10)']}
expect:
  - {at: 2s, as: grey, that: doing(hunt)}
  - {at: 5s, as: grey, that: doing(go_home)}
  - {during: [20s, 30s], as: grey, that: doing(sleep) and distance(home) < 2}
