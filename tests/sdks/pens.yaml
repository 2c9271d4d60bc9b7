# Two pens, too far apart for a player to see from one to the other, and a lane and a gateway to walk unjostled.
format: 1
tick_rate: 100
map:
  rows: |
    ..#.............#...#...####################################............
    ..#.............#.......####################################............
    ..#....#........#...#...####################################............
    ..#....#........############################################............
    ..#.............############################################............
    ..#.............############################################............
    ..#.............############################################............
    ..#.............############################################............
    ..#.............############################################............
    ..#.............############################################............
stats:
  life: {min: 0, max: 100, visible: true}
  size: {visible: true}
  eggs: {}
  gold: {visible: owner, max: 9000000100001}
  chill: {}
  open: {}
actions:
  bite: {range: 1.5, duration: 50ms, effects: [target.life -= 15, 'spawn(wound, at: target, owner: me)']}
  lob: {aim: point, range: 9, duration: 120ms, effects: [{each: dummy, within: 9, effects: ['push(other, 0.3, from: aim)']}]}
  petition: {external: true, duration: 50ms, timeout: 1h}
tasks:
  wipe: {role: worker, duration: 300ms, then: wipe}
behaviors:
  roaming: {stroll: {do: wander}}
  hunting:
    chase: {do: bite, target: hen, consider: [{input: distance(target), range: [30, 0]}]}
    stroll: {do: wander, weight: 0.01}
  lobbing: {lob: {do: lob, to: 'point(62 + 4 * random(), 9)'}}
  pleading: {plead: {do: petition}}
  working: {job: {do: work}, wait: {do: idle, weight: 0.1}}
kinds:
  hero: {speed: 'if(me.chill > 0, 23, 37)', radius: 0.2, stats: {life: 50, eggs: 0, chill: 0, gold: 9000000000001}, drift: {gold: 0.3}}
  hen:
    speed: 6
    stats: {life: 30, size: 1, eggs: 2, gold: 3}
    drift: {size: 0.5}
    dies_when: me.life <= 0
    on_death: ['emit(killed, me, actor, 20000001)']
    behavior: roaming
  wound: {attached: true, lifetime: 400ms}
  beggar: {behavior: pleading, stats: {size: 20000001}}
  gate: {stats: {open: 0}, blocks: me.open == 0, client: {prefab: Gate}}
  fox: {speed: 15, sight: {range: 15, angle: 360}, think_rate: 25, behavior: hunting}
  worker: {speed: 12, behavior: working}
  porter: {speed: 12}
  mortar: {think_rate: 50, behavior: lobbing}
  dummy: {speed: 1}
  mug: {portable: true}
  table: {tasks: [wipe], spots: [{role: worker, at: [0, 1]}]}
players: {kind: hero, at: [0.5, 0.5]}
spawn:
  - {kind: hen, count: 12, area: [3, 0, 16, 10], respawn: 200ms}
  - {kind: hen, count: 8, area: [60, 0, 72, 10], respawn: 200ms}
  - {kind: fox, name: reynard, at: [5, 5]}
  - {kind: fox, at: [66, 5]}
  - {kind: table, at: [12, 5]}
  - {kind: worker, at: [13, 7]}
  - {kind: porter, name: porter, at: [4, 8]}
  - {kind: gate, name: gate, at: [20.5, 1.5]}
  - {kind: gate, at: [60.5, 0.5]}
  - {kind: beggar, name: beggar, at: [71, 9]}
  - {kind: mug, name: mug, at: [5, 8]}
  - {kind: mortar, at: [64, 9]}
  - {kind: dummy, at: [64, 8]}
