# A shut door hides the far room. The walker stops at it, uses it and goes through.
format: 1
map: {file: yard.obj, up: z}
stats: {open: {}}
behaviors: {waiting: {wait: {do: idle}}}
kinds:
  door: {stats: {open: 0}, blocks: not me.open, size: [0.2, 1.6, 2.5], use_time: 2s, on_use: [target.open = 1]}
  walker: {speed: 2}
  watcher: {sight: {range: 20, angle: 360}, behavior: waiting}
  chest: {}
spawn:
  - {kind: door, name: gate, at: [0, 0, 10]}
  - {kind: walker, name: ann, at: [-4, 3, 10]}
  - {kind: watcher, name: bob, at: [-7, 0, 10]}
  - {kind: chest, name: loot, at: [7, 0, 10]}
script:
  - {at: 0s, as: ann, do: move, to: 'point(5, 4, 10)'}
expect:
  - {during: [1s, 3.5s], as: bob, that: sees(gate) and not sees(loot)}
  - {during: [2.6s, 3.8s], that: ann.x > -0.8 and ann.x < -0.39 and not gate.open}
  - {by: 5s, that: gate.open}
  - {at: 6s, as: bob, that: sees(loot)}
  - {at: 9s, that: ann.x > 4.5 and ann.y > 3.5}
