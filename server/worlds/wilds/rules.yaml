# How the creatures of the wilds think. Nothing here names a place, so these rules work on any map:
# include this file, and say who spawns where.

stats:
  life: {min: 0, max: 100, visible: true}
  strength: {}
  hunger: {min: 0, max: 1}

concepts:
  attacker: {half_life: 2min}                      # Hurt me.
  attacked_ally: {strength: 0.6, half_life: 1min}  # Hurt one of my own, and I saw it.
  commotion: {half_life: 2s}                       # A fight, seen or only heard.

actions:
  attack:
    range: 1.5
    duration: 600ms
    noise: 10
    if: is(target, creature)
    effects: [target.life -= me.strength]
  graze: {range: 1, duration: 2s, if: 'is(target, plant)', effects: [me.hunger -= 0.6, remove(target)]}
  eat:
    range: 1.2
    duration: 3s
    if: is(target, meat)
    effects: [me.hunger = 0, me.life += 10, remove(target)]

considerations:
  near: {input: distance(target), range: [30, 0]}
  fresh: {input: last_seen(target), range: [6, 0]}
  hungry: {input: me.hunger, curve: logistic}
  weak: {input: target.life, range: [120, 0]}

# A gate like `distance(target) < if(doing(escape), 11, 6)` starts at one distance and stops at another,
# so that a creature on the edge does not flicker between two choices.
behaviors:
  grazer_life:
    escape:
      do: flee
      target: threat
      if: distance(target) < if(doing(escape), 11, 6) and last_seen(target) < 3s
      weight: 5
      commit: 1s
      consider: [near]
      sight: {angle: 360}
    # A noise does not say who made it, so all there is to do is stop and look round.
    freeze: {do: idle, if: remembers(commotion) > 0.5, weight: 2, sight: {angle: 360}}
    night: {do: bed_down, if: hour > 21 or hour < 5, weight: 1.5}
    feed: {do: graze, target: plant, if: me.hunger > 0.4, consider: [near, hungry], timeout: 15s}
    pass_time: {do: ramble, weight: 0.1}

  # A stag lives as any grazer does, but charges whoever has hurt the herd.
  stag_life:
    charge:
      do: attack
      target: enemy
      if: me.life > 25 and distance(target) < 12 and last_seen(target) < 3s
      weight: 3
      consider: [near]
      timeout: 6s
      cooldown: 8s
    live: {do: grazer_life}

  predator_life:
    retreat:
      do: flee
      target: enemy
      if: me.life < 25 and distance(target) < if(doing(retreat), 16, 10) and last_seen(target) < 4s
      weight: 6
      consider: [near]
      sight: {angle: 360}
    avenge: {do: attack, target: enemy, if: me.life >= 25 and last_seen(target) < 5s, weight: 4, consider: [near]}
    night: {do: bed_down, if: hour > 20 or hour < 6, weight: 2}
    feed: {do: hunt, if: me.hunger > 0.5}
    pass_time: {do: ramble, weight: 0.1}

  hunt:
    eat: {do: eat, target: meat, weight: 5, consider: [near]}
    kill: {do: attack, target: prey, if: last_seen(target) < 3s, weight: 3, consider: [near, fresh, weak], timeout: 20s}
    # To where most prey has been seen. The cooldown leaves time to look around on arrival.
    search: {do: move, to: likely(prey), weight: 0.3, timeout: 20s, cooldown: 10s}
    explore: {do: wander, weight: 0.1}

  # The nine-tails' way: lie still, watch all round, and spring at what comes close.
  ambush:
    eat: {do: eat, target: meat, weight: 5, consider: [near]}
    pounce:
      do: attack
      target: prey
      if: last_seen(target) < 1s and distance(target) < if(doing(pounce), 12, 7)
      weight: 3
      consider: [near]
    lurk: {do: idle, weight: 0.2, timeout: 25s, cooldown: 5s, sight: {angle: 360}}
    slink: {do: wander, weight: 0.1}

  bed_down:
    go_home: {do: move, to: home, if: 'distance(home) > if(doing(go_home), 1.5, 4)', weight: 2}
    sleep: {do: sleep}

  ramble:
    turn_back: {do: move, to: home, if: 'distance(home) > if(doing(turn_back), 15, 30)', weight: 3}
    roam: {do: wander, if: random() < 0.03 or doing(roam), weight: 2, timeout: 3s, cooldown: 2s}
    rest: {do: idle}

kinds:
  clover: {tags: [plant], radius: 0.2}
  carcass: {tags: [meat], radius: 0.35, lifetime: 1min}

  animal:
    tags: [creature]
    dies_when: me.life <= 0
    on_death: [spawn(carcass)]
    memory: {sightings: 32, associations: 16}
    criteria:
      enemy: remembers(attacker, target) > 0.1 or remembers(attacked_ally, target) > 0.1

  grazer:
    extends: animal
    drift: {hunger: 0.012}
    sight: {range: 10, angle: 280, notices: [plant, predator, ranger], forget: 20s}
    criteria:
      # A nine-tails goes unrecognised, and so does a player, until seen to hurt someone.
      threat: (is(target, wolf) and not is(target, nine_tails)) or is(target, enemy)
    synthesis:
      attack:
        - {if: target == me, remember: attacker}
        - {if: 'target != me and is(target, grazer)', remember: attacked_ally}
        - {if: actor != me, remember: commotion}
    behavior: grazer_life
  rabbit: {extends: grazer, radius: 0.25, speed: 3.5, stats: {life: 10, hunger: 0.3}}
  deer: {extends: grazer, radius: 0.45, speed: 4, stats: {life: 36, hunger: 0.2}, sight: {range: 14}}
  stag: {extends: deer, radius: 0.5, stats: {life: 60, strength: 12}, behavior: stag_life}

  wolf:
    extends: animal
    tags: [predator]
    radius: 0.45
    speed: 5
    stats: {life: 100, strength: 12, hunger: 0.45}
    drift: {hunger: 0.01, life: 0.3}
    sight: {range: 20, angle: 140, notices: [creature, meat], trails: [grazer], forget: 1min}
    memory: {sightings: 64}
    criteria:
      prey: is(target, grazer)
    synthesis:
      attack:
        - {if: target == me, remember: attacker}
        - {if: 'target != me and is(target, wolf)', remember: attacked_ally}
    behavior: predator_life
  # A wolf in all else, with one behavior swapped.
  nine_tails:
    extends: wolf
    radius: 0.5
    speed: 6.5
    stats: {strength: 36}
    replace: {hunt: ambush}

  # A player's avatar.
  ranger:
    tags: [creature]
    radius: 0.35
    speed: 5
    stats: {life: 100, strength: 15}
    drift: {life: 1}
    dies_when: me.life <= 0
