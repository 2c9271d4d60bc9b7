# The standing place turns with the item. An item moved during its use has no effect, and is used where it is next seen.
format: 1
map: {size: [20, 20]}
stats: {hunger: {}}
behaviors:
  routine: {cook: {do: use, target: stove, if: me.hunger}}
kinds:
  servant: {speed: 4, stats: {hunger: 1}, sight: {range: 10, angle: 360}, behavior: routine}
  stove: {known: common, use_time: 3s, stand_at: [2, 0], on_use: [me.hunger = 0]}
spawn:
  - {kind: stove, name: range_cooker, at: [10, 10], facing: 90}
  - {kind: servant, name: ada, at: [8, 12]}
script:
  - {at: 3s, effects: ['teleport(range_cooker, 16, 10)']}
expect:
  - {during: [1s, 2.9s], that: abs(ada.x - 10) < 0.2 and abs(ada.y - 12) < 0.2}
  - {during: [0s, 7s], that: ada.hunger == 1}
  - {at: 10s, that: ada.hunger == 0 and abs(ada.x - 16) < 0.2 and abs(ada.y - 12) < 0.2}
