# A thought reads a stat and an action as last seen, and what is unknown is not a number.
format: 1
map: {size: [40, 10]}
stats: {life: {visible: true}}
behaviors:
  judge: {size_up: {do: idle, target: orc, consider: [{input: target.life, range: [0, 100]}]}}
  rest: {nap: {do: sleep}}
kinds:
  elf: {sight: {range: 6, angle: 360, forget: 3s}, behavior: judge}
  orc: {speed: 1, stats: {life: 80}, behavior: rest}
spawn:
  - {kind: elf, name: fay, at: [5, 5]}
  - {kind: orc, name: ug, at: [8, 5]}
script:
  - {at: 1s, effects: ['teleport(ug, 30, 5)', ug.life = 10]}
  - {at: 1s, as: ug, do: idle}
expect:
  - {at: 3s, as: fay, that: 'abs(score(size_up) - 0.8) < 0.001 and doing(ug, sleep) and distance(ug) == 25'}
  - {at: 5s, as: fay, that: score(size_up) == 0 and not (last_seen(ug) >= 0) and observations(ug) == 0}
