# Each is put right under the place that it wants, and has to go round by the ramp.
format: 1
map: {file: decks.obj, up: z}
stats: {used: {}}
concepts: {scene: {}}
actions: {wave: {}}
behaviors:
  go_home: {go: {do: move, to: home}, rest: {do: idle, weight: 0.1}}
  go_to_scene: {go: {do: move, to: where(scene)}, rest: {do: idle, weight: 0.1}}
  go_to_bed: {go: {do: use, target: bed, if: me.used == 0}, rest: {do: idle, weight: 0.1}}
  patrol: {go: {do: move, to: route}}
kinds:
  bed: {stand_at: [1, 0], on_use: [me.used = 1]}
  walker: {speed: 4, stats: {used: 0}, sight: {range: 3, angle: 360, forget: 1min}}
  homebody: {extends: walker, behavior: go_home}
  witness: {extends: walker, synthesis: {wave: [{remember: scene}]}, behavior: go_to_scene}
  sleeper: {extends: walker, behavior: go_to_bed}
  sentry: {extends: walker, behavior: patrol}
spawn:
  - {kind: homebody, name: homer, at: [10, 4, 42.5]}
  - {kind: walker, name: waver, at: [6, 4, 42.5]}
  - {kind: witness, name: onlooker, at: [4, 4, 42.5]}
  - {kind: bed, at: [8, 0, 42.5]}
  - {kind: sleeper, name: sleepy, at: [5.5, 0, 42.5]}
  - {kind: sentry, name: rounds, at: [3, -2, 40], route: [[3, -2, 42.5], [3, -2, 40]]}
script:
  - {at: 0s, as: waver, do: wave}
  - at: 300ms
    effects:
      - teleport(homer, 10, 4, 40)
      - teleport(onlooker, 6, 4, 40)
      - teleport(sleepy, 9, 0, 40)
      - teleport(waver, 11, -3)
expect:
  - {at: 1s, that: homer.z == 40 and onlooker.z == 40 and sleepy.z == 40 and sleepy.used == 0 and waver.z == 42.5}
  - {at: 1s, as: onlooker, that: 'not remembers_here(scene, 2)'}
  - {by: 6s, that: rounds.z == 42.5 and abs(rounds.y + 2) < 0.5}
  - {by: 20s, that: rounds.z == 40 and rounds.x > 2.5 and homer.z == 42.5}
  - {at: 20s, as: homer, that: me.z == 42.5 and distance(home) < 0.3}
  - {at: 20s, as: onlooker, that: 'me.z == 42.5 and remembers_here(scene, 0.3)'}
  - {at: 20s, that: sleepy.used == 1 and sleepy.z == 42.5 and abs(sleepy.x - 9) < 0.3}
