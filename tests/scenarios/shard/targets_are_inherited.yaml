# A behavior below inherits the target. With nothing to do for the best target, it yields to the next, and then upward.
format: 1
map: {size: [20, 20]}
stats: {ripe: {visible: true}}
actions: {eat: {range: 20, duration: 1s, effects: [remove(target)]}}
behaviors:
  life:
    feed: {do: harvest, target: plum, weight: 2, consider: [{input: distance(target), range: [20, 0]}]}
    rest: {do: sleep, weight: 0.1}
  harvest:
    pluck: {do: eat, if: target.ripe}
kinds:
  bear: {sight: {range: 20, angle: 360}, behavior: life}
  plum: {stats: {ripe: 0}}
spawn:
  - {kind: bear, name: bruin, at: [5, 5]}
  - {kind: plum, name: green, at: [6, 5]}
  - {kind: plum, name: purple, at: [12, 5], stats: {ripe: 1}}
expect:
  - {at: 500ms, as: bruin, that: doing(feed) and doing(harvest) and doing(pluck) and doing(eat)}
  - {at: 2s, as: bruin, that: exists(green) and not exists(purple) and doing(rest) and not doing(feed)}
