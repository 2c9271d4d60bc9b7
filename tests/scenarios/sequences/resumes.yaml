# An interrupted sequence resumes at its step, and its option's cooldown starts only when it ends.
format: 1
include: [rules.yaml]
behaviors:
  speech: [{do: one}, {wait: 1s}, {do: two}, {do: three}]
kinds:
  herald: {extends: player, replace: {scene: speech}}
spawn:
  - {kind: herald, name: ann, at: [2.5, 2.5]}
script:
  - {at: 1s, effects: [ann.alarm = 1]}
  - {at: 5s, effects: [ann.alarm = 0]}
expect:
  - {during: [1s, 6s], that: ann.log == 1}
  - {during: [8s, 14s], that: ann.log == 123}
