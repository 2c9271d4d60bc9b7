# Steps run in turn, once: a walk, an action, a pause, a skipped step, a target and an `until`.
format: 1
include: [rules.yaml]
behaviors:
  gate_scene:
    - {do: move, to: 'point(10.5, 2.5)'}
    - {do: one}
    - {wait: 2s}
    - {do: two, if: me.go}
    - {do: poke, target: post}
    - {do: idle, until: me.go}
    - {do: three}
kinds:
  herald: {extends: player, replace: {scene: gate_scene}}
spawn:
  - {kind: herald, name: ann, at: [2.5, 2.5]}
  - {kind: post, name: gate, at: [11.5, 2.5]}
script:
  - {at: 8s, effects: [ann.go = 1]}
expect:
  - {during: [0s, 2s], that: ann.log == 0}
  - {during: [3s, 4.8s], that: ann.log == 1 and ann.x > 10}
  - {during: [6s, 8s], that: ann.log == 14 and gate.life == 8}
  - {during: [9s, 15s], as: ann, that: ann.log == 143 and doing(rest)}
