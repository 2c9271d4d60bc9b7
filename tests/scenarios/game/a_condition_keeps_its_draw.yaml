# A gambler who is allowed to start always finishes, though he is judged again on every tick of his two seconds.
format: 1
map: {size: [10, 10]}
stats: {wins: {}}
actions:
  gamble: {range: 20, duration: 2s, if: random() < 0.5 and me.wins < 100, effects: [me.wins += 1]}
behaviors:
  alone: {gamble: {do: gamble}, rest: {do: idle, weight: 0.1}}
  at_a_table: {gamble: {do: gamble, target: table}, rest: {do: idle, weight: 0.1}}
kinds:
  table: {known: common}
  loner: {stats: {wins: 0}, behavior: alone}
  regular: {stats: {wins: 0}, behavior: at_a_table}
spawn: [{kind: table, at: [5, 5]}, {kind: loner, name: a, at: [2, 2]}, {kind: regular, name: b, at: [8, 8]}]
expect:
  - {at: 60s, that: a.wins >= 22 and b.wins >= 22}
  # A draw that fails costs a think. With none failing there would be 29.
  - {at: 60s, that: a.wins + b.wins < 58}
