# The same winner starts its action again. Another winner interrupts it with no effects, and it later starts from 0.
format: 1
map: {size: [10, 10]}
stats: {logs: {}, alarm: {}}
actions: {chop: {duration: 1s, effects: [me.logs += 1]}}
behaviors:
  life:
    toil: {do: chop}
    freeze: {do: idle, if: me.alarm, weight: 2}
kinds:
  jack: {stats: {logs: 0, alarm: 0}, think_rate: 20, behavior: life}
spawn:
  - {kind: jack, name: paul, at: [2, 2]}
script:
  - {at: 3s, effects: [paul.alarm = 1]}
  - {at: 4s, effects: [paul.alarm = 0]}
expect:
  - {during: [2.2s, 4.95s], that: paul.logs == 2}
  - {at: 5s, that: paul.logs == 3}
