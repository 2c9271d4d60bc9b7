# Who lives in the highlands. Each kind's size and `travels` decide where it can go.

stats:
  life: {min: 0, max: 100, visible: true}
  strength: {}
  hunger: {min: 0, max: 1}

actions:
  strike:
    range: 2
    duration: 600ms
    cooldown: 400ms
    noise: 10
    effects: [target.life -= me.strength, {if: target.life <= 0, effects: [me.hunger = 0]}]

considerations:
  near: {input: distance(target), range: [30, 0]}

behaviors:
  amble:
    roam: {do: wander, within: 40, weight: 2, pace: 0.4, timeout: 8s, cooldown: 8s}
    rest: {do: idle}
  shy:
    escape: {do: flee, target: threat, weight: 3, consider: [near], sight: {angle: 360}}
    pass_time: {do: amble, weight: 0.1}
  hunting:
    hunt: {do: strike, target: prey, if: me.hunger > 0.8, weight: 3, consider: [near], timeout: 20s, cooldown: 5s}
    pass_time: {do: amble, weight: 0.1}
  town_life:
    # The ogre is too wide for a house's door.
    hide: {do: stay_home, if: count(ogre) > 0 or hour > 21 or hour < 6, weight: 3}
    pass_time: {do: amble}
  stay_home:
    run_home: {do: move, to: home, if: distance(home) > 1, weight: 2}
    wait: {do: idle}
  rounds:
    walk: {do: move, to: route, pace: 0.6}
    wait: {do: idle, weight: 0.1}

kinds:
  gate: {blocks: hour > 22 or hour < 5, size: [0.4, 4, 5.5]}

  creature:
    stats: {life: 30}
    dies_when: me.life <= 0
    think_rate: 2
    memory: {sightings: 16, associations: 0}
  person: {extends: creature, speed: 4, stats: {life: 100}, drift: {life: 1}}
  townsman: {extends: person, sight: {range: 20, angle: 360, notices: [ogre]}, behavior: town_life}
  watchman: {extends: person, behavior: rounds}
  carter:
    extends: person
    speed: 'if(on(me, road), 4, 2.5)'
    travels: {floor: 1, road: 0.5, ladder: closed}
    behavior: rounds
  traveller: {extends: person, speed: 5, stats: {strength: 20}}

  beast: {extends: creature, travels: {floor: 1, ladder: closed}}
  hunter:
    extends: beast
    stats: {hunger: 0.8 * random()}
    drift: {hunger: 0.002}
    behavior: hunting
  wolf:
    extends: hunter
    speed: 6
    stats: {strength: 15}
    sight: {range: 20, angle: 180, notices: [deer]}
    criteria: {prey: 'is(target, deer) and last_seen(target) < 4s'}
  ogre:
    extends: hunter
    radius: 0.9
    height: 3
    speed: 3.5
    stats: {life: 100, strength: 40}
    sight: {range: 25, angle: 240, notices: [person, deer]}
    criteria: {prey: last_seen(target) < 6s}
  deer:
    extends: beast
    speed: 5
    sight: {range: 14, angle: 280, notices: [hunter, traveller]}
    criteria: {threat: last_seen(target) < 3s}
    behavior: shy
  crow:
    extends: creature
    speed: 7
    travels: {floor: 1, low: 1}
    sight: {range: 8, angle: 360, notices: [person]}
    criteria: {threat: last_seen(target) < 2s}
    behavior: shy
  trout: {extends: creature, speed: 2, travels: {low: 1}, behavior: amble}
