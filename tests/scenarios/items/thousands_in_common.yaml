# Thousands of commonly known things take none of an agent's slots, and the one that fits is found however far off.
format: 1
map: {size: [200, 200]}
stats: {thirst: {}, water: {visible: true}}
behaviors:
  routine: {drink: {do: use, target: full_well, if: me.thirst}}
kinds:
  servant:
    speed: 20
    stats: {thirst: 1}
    memory: {sightings: 2}
    criteria: {full_well: 'is(target, well) and target.water > 0'}
    behavior: routine
  well: {known: common, stats: {water: 0}, on_use: [me.thirst = 0]}
spawn:
  - {kind: well, count: 5000}
  - {kind: well, name: spring, at: [120, 100], stats: {water: 1}}
  - {kind: servant, name: ada, at: [80, 100]}
expect:
  - {at: 1s, as: ada, that: count(well) == 5001 and count(full_well) == 1}
  - {at: 3s, as: ada, that: ada.thirst == 0 and distance(spring) < 1}
