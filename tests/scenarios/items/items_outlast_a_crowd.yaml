# A full memory gives up passers-by before it gives up where the mug is.
format: 1
map: {size: [40, 20]}
behaviors: {roam: {stroll: {do: wander}}}
kinds:
  servant: {sight: {range: 8, angle: 360}, memory: {sightings: 4}}
  passer_by: {speed: 3, behavior: roam}
  mug: {known: at_start, portable: true}
spawn:
  - {kind: mug, name: cup, at: [38, 10]}
  - {kind: servant, name: ada, at: [8, 10]}
  - {kind: passer_by, count: 30, area: [4, 6, 12, 14]}
expect:
  - {during: [0s, 10s], as: ada, that: knows(cup)}
  - {at: 1s, as: ada, that: count(passer_by) == 3}
