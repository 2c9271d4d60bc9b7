# Influence falls to 0 over 15 m and adds up. `highest` looks 10 m around, and the option is out once there.
format: 1
map: {size: [60, 20]}
behaviors: {herd: {join: {do: move, to: highest(cow)}, chew: {do: idle, weight: 0.1}}}
kinds:
  calf: {speed: 3, sight: {range: 40, angle: 360}, behavior: herd}
  cow: {}
spawn:
  - {kind: calf, name: near, at: [11.5, 10.5]}
  - {kind: calf, name: lost, at: [55.5, 10.5]}
  - {kind: cow, at: [8.5, 10.5]}
  - {kind: cow, count: 3, at: [20.5, 10.5]}
expect:
  - {at: 6s, as: near, that: abs(me.x - 20.5) < 0.3 and abs(influence(cow) - 3.2) < 0.1 and doing(chew)}
  - {during: [500ms, 6s], as: lost, that: me.x == 55.5 and influence(cow) == 0 and doing(chew)}
