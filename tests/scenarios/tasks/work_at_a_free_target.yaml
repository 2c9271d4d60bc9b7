# Each guest works at a table of its own, though the option has a target and no gate.
format: 1
map: {size: [30, 10]}
tasks: {dine: {role: guest, duration: 10s}}
behaviors: {b: {eat: {do: work, target: table, consider: [{input: distance(target), range: [40, 0]}]}, rest: {do: idle, weight: 0.01}}}
kinds:
  table: {known: common, tasks: [dine], spots: [{role: guest, at: [-1, 0]}]}
  guest: {speed: 3, sight: {range: 30, angle: 360}, behavior: b}
spawn:
  - {kind: table, at: [6, 5]}
  - {kind: table, at: [15, 5]}
  - {kind: guest, name: a, at: [2, 4]}
  - {kind: guest, name: c, at: [2, 6]}
expect:
  - {by: 3s, as: a, that: doing(dine)}
  - {by: 3s, as: c, that: doing(dine)}
  - {at: 16s, that: completed(dine) == 2}
