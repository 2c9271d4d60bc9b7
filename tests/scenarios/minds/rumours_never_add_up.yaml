# What is told passes on at a fraction of its present strength, and the greatest telling is kept.
format: 1
map: {size: [30, 10]}
concepts: {thief: {half_life: 10s, spreads: 0.5}}
actions: {steal: {}}
kinds:
  folk: {sight: {range: 3, angle: 360}, synthesis: {steal: [{remember: thief}]}}
  rogue: {}
spawn:
  - {kind: rogue, name: sly, at: [3, 5]}
  - {kind: folk, name: ann, at: [4, 5]}
  - {kind: folk, name: bob, at: [4, 6]}
  - {kind: folk, name: cy, at: [20, 5]}
script:
  - {at: 0s, as: sly, do: steal}
  - {at: 1s, effects: ['teleport(ann, 19.5, 5)', 'teleport(bob, 20.5, 5)']}
  - {at: 10s, as: ann, do: tell, target: cy}
  - {at: 10s, as: bob, do: tell, target: cy}
  - {at: 11s, as: ann, do: tell, target: cy}
expect:
  - {at: 10s, as: cy, that: 'abs(remembers(thief, sly) - 0.25) < 0.001 and not knows(sly)'}
  - {at: 20s, as: cy, that: 'abs(remembers(thief, sly) - 0.125) < 0.001'}
