# Nobody is about, so both walkers are far. Each is where its speed puts it on every tick, and they pass through each other.
format: 1
detail: {}
map: {size: [120, 10]}
stats: {seconds: {}}
behaviors:
  east: {go: {do: move, to: 'point(105, 5)'}, rest: {do: idle, weight: 0.1}}
kinds:
  walker: {speed: 4, think_rate: 20, drift: {seconds: 1}, behavior: east}
  ordered: {speed: 4}
spawn:
  - {kind: walker, name: ann, at: [5, 5]}
  - {kind: ordered, name: bo, at: [105, 5]}
script:
  - {at: 0s, as: bo, do: move, to: 'point(5, 5)'}
expect:
  - {during: [0s, 24s], that: abs(ann.x - 5 - 4 * ann.seconds) < 0.01 and abs(bo.x - 105 + 4 * ann.seconds) < 0.01}
  - {during: [0s, 27s], that: ann.y == 5 and bo.y == 5}
  - {at: 10s, that: abs(ann.seconds - 10.05) < 0.001}
  - {at: 25.1s, that: abs(ann.x - 105) < 0.1 and abs(bo.x - 5) < 0.1}
