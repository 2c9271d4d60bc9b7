# Ties go to the option written first and then to the lower id. A rival must beat the running choice by a quarter.
format: 1
map: {size: [20, 20]}
stats: {urge: {}, worth: {visible: true}, picked: {}}
actions: {mark: {range: 20, effects: [target.picked = 1]}}
behaviors:
  life:
    first: {do: choose, consider: [{input: 0.5}]}
    second: {do: sleep, weight: 2, consider: [{input: me.urge}]}
  choose:
    pick: {do: mark, target: gem, consider: [{input: target.worth}]}
kinds:
  crow: {stats: {urge: 0.25}, sight: {range: 20, angle: 360}, behavior: life}
  gem: {stats: {worth: 0.5, picked: 0}}
spawn:
  - {kind: crow, name: caw, at: [5, 5]}
  - {kind: gem, name: older, at: [15, 5]}
  - {kind: gem, name: nearer, at: [6, 5]}
script:
  - {at: 1s, effects: [caw.urge = 0.31, nearer.worth = 0.62]}
  - {at: 2s, effects: [nearer.worth = 0.63]}
  - {at: 3s, effects: [caw.urge = 0.32]}
expect:
  - {at: 1.95s, that: older.picked and not nearer.picked}
  - {at: 2.5s, that: nearer.picked}
  - {during: [500ms, 2.95s], as: caw, that: doing(first) and score(first) == 0.5}
  - {at: 3.5s, as: caw, that: doing(second)}
