# Twelve far agents go down a ladder, through a door and over a jump, to food that they commonly know of.
format: 1
detail: {}
map:
  file: yard.obj
  up: z
  links:
    - {from: [-9.5, 0, 10], to: [-10.5, 0, 14], type: ladder, time: 3s, both_ways: true}
    - {from: [13.5, 0, 10], to: [17.5, 0, 10], type: jump}
stats: {open: {}, meals: {}}
actions:
  eat: {range: 2, effects: [target.meals += 1, me.meals += 1]}
behaviors:
  hungry:
    eat: {do: eat, target: pot, if: me.meals == 0}
kinds:
  door: {stats: {open: 0}, blocks: not me.open, size: [0.2, 1.6, 2.5], use_time: 1s, on_use: [target.open = 1]}
  pot: {known: common, stats: {meals: 0}}
  walker: {speed: 2, stats: {meals: 0}, behavior: hungry}
spawn:
  - {kind: door, at: [0, 0, 10]}
  - {kind: pot, name: stew, at: [22, 0, 10]}
  - {kind: walker, count: 12, area: [-13, -7, 13, -11, 7, 15]}
expect:
  - {at: 17s, that: stew.meals == 0}
  - {by: 40s, that: stew.meals == 12}
