# With no cooldown a sequence repeats. One may do another twice, and a step waits for its action's cooldown.
format: 1
include: [rules.yaml]
behaviors:
  pair: [{do: one}, {do: two}]
  rotation: [{do: pair}, {do: pair}, {do: three}]
  slow: [{do: rare}, {do: one}]
  nested: [{do: slow}, {do: two}]
  pacing: {go: {do: nested, weight: 2}, rest: {do: idle}}
  barks: [{do: tick}, {wait: 2s}]
actions:
  tick: {effects: [me.go += 1]}
kinds:
  boss: {extends: player, behavior: rotation, secondary: barks}
  caster: {extends: player, behavior: pacing}
spawn:
  - {kind: boss, name: ann, at: [2.5, 2.5]}
  - {kind: caster, name: bob, at: [2.5, 8.5]}
expect:
  - {by: 7s, that: ann.log == 1212312123}
  - {during: [2s, 4s], as: bob, that: bob.log == 512 and doing(rest)}
  - {during: [6.2s, 8s], that: bob.log == 512512}
  - {at: 6s, that: ann.go == 3}
