# Eight come from the west. All get in range, some from the far side, and then none takes another step.
format: 1
map: {size: [40, 40]}
stats: {last_x: {}, last_y: {}}
actions: {hit: {range: 1.2, duration: 1s}}
behaviors: {fight: {hit: {do: hit, target: tank}}}
kinds:
  tank: {speed: 4}
  thug: {speed: 4, stats: {last_x: 0, last_y: 0}, sight: {range: 30, angle: 360}, behavior: fight}
spawn:
  - {kind: tank, name: t, at: [20, 20]}
  - {kind: thug, count: 8, area: [6, 17, 10, 23]}
script:
  - at: 10s
    as: t
    effects:
      - {each: thug, within: 1.2, effects: [emit(in_range), other.last_x = other.x, other.last_y = other.y]}
      - {each: thug, if: other.x > me.x + 0.3, effects: [emit(behind)]}
  - {at: 15s, effects: [{each: thug, if: other.x != other.last_x or other.y != other.last_y, effects: [emit(moved)]}]}
expect:
  - {at: 16s, that: emitted(in_range) == 8 and emitted(behind) >= 2 and emitted(moved) == 0}
