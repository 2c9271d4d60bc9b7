# `hour` runs from `start_hour` at the pace of `day_length`, whatever the tick rate.
format: 1
tick_rate: 8
day_length: 24s
start_hour: 22
map: {size: [5, 5]}
expect:
  - {at: 0s, that: hour == 22}
  - {at: 1500ms, that: hour == 23.5}
  - {at: 3s, that: abs(hour - 1) < 0.001}
