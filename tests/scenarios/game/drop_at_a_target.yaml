# With a target, `drop` walks into range of it first.
format: 1
map: {size: [20, 10]}
behaviors:
  tidy:
    fetch: {do: take, target: log, if: not carrying(log) and not misplaced(target)}
    stack: {do: drop, target: hearth, if: carrying(log)}
kinds:
  log: {portable: true}
  hearth: {known: common}
  maid: {speed: 4, sight: {range: 5}, behavior: tidy}
spawn:
  - {kind: maid, name: ann, at: [2, 5]}
  - {kind: log, name: oak, at: [4, 5]}
  - {kind: hearth, name: fire, at: [15, 5]}
expect:
  - {at: 5s, as: fire, that: distance(oak) <= 1 and not held(oak)}
