# A step that fails ends the sequence, which starts afresh after its option's cooldown. So does a timeout.
format: 1
include: [rules.yaml]
behaviors:
  errand: [{do: one}, {do: poke, target: post}, {do: two}]
  trying: {try: {do: errand, cooldown: 3s, weight: 2}, rest: {do: idle}}
  vigil: [{do: one}, {wait: 1min}, {do: two}]
  watching: {watch: {do: vigil, timeout: 1s, cooldown: 3s, weight: 2}, rest: {do: idle}}
kinds:
  runner: {extends: player, behavior: trying}
  watcher: {extends: player, behavior: watching}
spawn:
  - {kind: runner, name: ann, at: [2.5, 2.5]}
  - {kind: watcher, name: bob, at: [2.5, 8.5]}
expect:
  - {during: [1s, 3.5s], that: ann.log == 1 and bob.log == 1}
  - {during: [5.2s, 7s], that: ann.log == 11 and bob.log == 11}
