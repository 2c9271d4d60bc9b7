# A bandit is drawn off its post, gives up and goes home. There it faces east again, and so sees a second player.
format: 1
include: [../rules.yaml]
map: {size: [70, 20]}
behaviors:
  keep_still: {stand: {do: idle}}
kinds:
  lookout: {extends: bandit, replace: {stand_watch: keep_still}}
spawn:
  - {kind: lookout, name: watch, at: [10, 10], facing: 0}
  - {kind: hero, name: decoy, at: [16, 10]}
  - {kind: hero, name: second, at: [68, 19]}
script:
  - {at: 1s, as: decoy, do: move, to: 'point(68, 10)'}
  - {at: 20s, effects: ['teleport(second, 16, 10)']}
expect:
  - {by: 8s, that: watch.x > 20}
  - {at: 19s, as: watch, that: distance(home) < 1.5 and me.facing == 0}
  - {at: 21s, as: watch, that: sees(second)}
