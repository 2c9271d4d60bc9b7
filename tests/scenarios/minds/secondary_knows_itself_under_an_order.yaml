# Under an order, `doing` still sees the secondary stack, and the main one no more.
format: 1
map: {size: [60, 10]}
behaviors:
  stand: {rest: {do: idle}}
  mouth: {hum: {do: idle}}
kinds: {walker: {speed: 4, behavior: stand, secondary: mouth}}
spawn: [{kind: walker, name: a, at: [2, 2]}]
script: [{at: 1s, as: a, do: move, to: 'point(58, 2)'}]
expect: [{during: [2s, 5s], as: a, that: doing(hum) and not doing(rest)}]
