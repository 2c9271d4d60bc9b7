# The bonus keeps the first target running, yet score() tells of the better one.
format: 1
map: {size: [20, 20]}
stats: {worth: {visible: true}}
behaviors:
  gaze:
    admire: {do: idle, target: gem, consider: [{input: target.worth}]}
kinds:
  magpie: {sight: {range: 10, angle: 360}, behavior: gaze}
  gem: {stats: {worth: 0}}
spawn:
  - {kind: magpie, name: pica, at: [5, 5]}
  - {kind: gem, name: ruby, at: [7, 5], stats: {worth: 0.5}}
  - {kind: gem, name: opal, at: [5, 7], stats: {worth: 0.1}}
script:
  - {at: 1s, effects: [opal.worth = 0.6]}
expect:
  - {at: 900ms, as: pica, that: abs(score(admire) - 0.5) < 0.001}
  - {at: 2s, as: pica, that: abs(score(admire) - 0.6) < 0.001}
