# A far agent witnesses a theft as it walks by, and passes it on. An area effect finds it where it truly is.
format: 1
detail: {}
map: {size: [60, 20]}
stats: {burns: {}}
concepts: {thief: {spreads: 0.8}}
actions:
  steal: {}
  flare: {effects: [{each: gossip, within: 1, effects: [other.burns += 1]}]}
behaviors:
  stroll:
    tell: {do: tell, target: listener, if: remembers(thief), weight: 2, cooldown: 1min}
    walk: {do: move, to: 'point(45, 10)'}
  wait: {rest: {do: idle}}
kinds:
  rogue: {speed: 1}
  gossip:
    speed: 2
    stats: {burns: 0}
    sight: {range: 4, angle: 360}
    synthesis: {steal: [{remember: thief}]}
    behavior: stroll
  listener: {sight: {range: 4}, behavior: wait}
spawn:
  - {kind: gossip, name: ann, at: [5, 10]}
  - {kind: rogue, name: sly, at: [20, 13]}
  - {kind: rogue, name: imp, at: [39, 10.5]}
  - {kind: listener, name: bo, at: [46, 12]}
script:
  - {at: 7.4s, as: sly, do: steal}
  - {at: 17.2s, as: imp, do: flare}
expect:
  - {at: 7.4s, as: ann, that: 'remembers(thief, sly)'}
  - {at: 17.2s, that: ann.burns == 1}
  - {at: 15s, as: bo, that: not remembers(thief)}
  - {by: 24s, as: bo, that: 'remembers(thief, sly)'}
