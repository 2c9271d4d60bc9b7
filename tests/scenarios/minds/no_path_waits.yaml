# A place with no path to it puts its option out for 5 s. An option with a cooldown is popped when its action ends.
format: 1
map: {rows: '.....#..'}
stats: {yawns: {}}
actions: {yawn: {duration: 1s, effects: [me.yawns += 1]}}
behaviors:
  life:
    escape: {do: move, to: 'point(7.5, 0.5)', weight: 2}
    bored: {do: yawn, cooldown: 2s}
    rest: {do: idle, weight: 0.1}
kinds:
  convict: {speed: 1, think_rate: 20, stats: {yawns: 0}, behavior: life}
spawn:
  - {kind: convict, name: ned, at: [0.5, 0.5]}
expect:
  - {during: [100ms, 4.95s], as: ned, that: score(escape) == 0}
  - {at: 5s, as: ned, that: score(escape) == 2}
  - {during: [1.1s, 3s], as: ned, that: me.yawns == 1 and doing(rest)}
  - {at: 4.2s, that: ned.yawns == 2}
