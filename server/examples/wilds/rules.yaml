# How the creatures of the wilds live: they feed, breed, are eaten, starve and grow old. Nothing here names a place, so
# these rules work on any map: include this file, and say who spawns where.
#
# What keeps the numbers steady:
# - Plants grow back at a fixed rate, and only the well fed breed.
# - Rabbits and deer have a plant each, so neither starves the other out.
# - Predators kill only when hungry, and turn to deer only when rabbits are not enough.
# - Predators do not breed in a crowd of their own.

stats:
  life: {min: 0, max: 100, visible: true}
  max_life: {}
  strength: {}
  hunger: {min: 0, max: 1}
  appetite: {}    # Hunger gained in a waking minute.
  fat: {}         # Minutes spent thriving since it last gave birth: fed, among plenty, and with no rival about.
  breeds_at: {}   # The fat that a birth takes.
  days_left: {}   # Until it dies of old age.

concepts:
  attacker: {half_life: 2min}                      # Hurt me.
  attacked_ally: {strength: 0.6, half_life: 1min}  # Hurt one of my own, and I saw it.
  commotion: {half_life: 2s}                       # A fight, seen or only heard.

actions:
  attack:
    range: 2
    duration: 600ms
    noise: 10
    if: is(target, creature)
    effects: [target.life -= me.strength]
  graze:
    range: 1
    duration: 1s
    if: is(target, plant)
    effects:
      - me.hunger -= 0.5
      - {if: 'is(target, clover)', effects: ['spawn(stubble, at: target)']}
      - {if: 'is(target, bramble)', effects: ['spawn(twigs, at: target)']}
      - remove(target)
  eat:
    range: 1.2
    duration: 3s
    if: is(target, meat)
    effects: [me.hunger = 0, me.life += 10, remove(target)]

  # The caps only bound the server's load. Food and predators are meant to stop each species well short of them.
  bear_rabbit:
    if: is(me, rabbit)
    effects: [me.fat = 0, {if: population(rabbit) < 3000, effects: [spawn(rabbit), 'emit(birth, me)']}]
  bear_deer:
    if: is(me, deer)
    effects: [me.fat = 0, {if: population(deer) < 1000, effects: [spawn(deer), 'emit(birth, me)']}]
  bear_stag:
    if: is(me, deer)
    effects: [me.fat = 0, {if: population(deer) < 1000, effects: [spawn(stag), 'emit(birth, me)']}]
  bear_wolf:
    if: is(me, wolf) and not is(me, nine_tails)
    effects: [me.fat = 0, {if: population(wolf) < 300, effects: [spawn(wolf), 'emit(birth, me)']}]
  bear_nine_tails:
    if: is(me, nine_tails)
    effects: [me.fat = 0, {if: population(nine_tails) < 100, effects: [spawn(nine_tails), 'emit(birth, me)']}]

considerations:
  near: {input: distance(target), range: [30, 0]}
  fresh: {input: last_seen(target), range: [6, 0]}
  weak: {input: target.life, range: [120, 0]}

# A gate like `distance(target) < if(doing(escape), 12, 7)` starts at one distance and stops at another,
# so that a creature on the edge does not flicker between two choices.
behaviors:
  grazer_life:
    escape:
      do: flee
      target: threat
      if: distance(target) < if(doing(escape), 12, 7) and last_seen(target) < 3s
      weight: 5
      commit: 1s
      consider: [near]
      sight: {angle: 360}
    # A noise does not say who made it, so all there is to do is stop and look round.
    freeze: {do: idle, if: remembers(commotion) > 0.5, weight: 2, sight: {angle: 360}}
    night: {do: bed_down, if: hour > 21 or hour < 5, weight: 1.5}
    breed: {do: give_birth, if: me.fat >= me.breeds_at, weight: 1.2}
    feed: {do: forage, if: me.hunger > 0.4}
    pass_time: {do: ramble, weight: 0.1}
  forage:
    graze: {do: graze, target: fodder, consider: [near], timeout: 15s}
    look_further: {do: wander, weight: 0.1, pace: 0.4, timeout: 4s, cooldown: 6s}
    rest: {do: idle, weight: 0.05}

  give_birth:
    rabbit: {do: bear_rabbit}
    # A herd that has lost its leader raises another.
    stag: {do: bear_stag, if: count(stag) == 0 or random() < 0.1, weight: 2}
    deer: {do: bear_deer}
    wolf: {do: bear_wolf}
    nine_tails: {do: bear_nine_tails}

  # Deer have this in place of `ramble`. They go wherever the nearest stag goes.
  keep_with_herd:
    herd: {do: follow_leader, target: stag, consider: [near], sight: {range: 20, angle: 360}}
    find_a_herd: {do: amble, weight: 0.1}
  follow_leader:
    catch_up: {do: move, if: 'distance(target) > if(doing(catch_up), 4, 7)', weight: 2, pace: 0.7}
    stay: {do: idle}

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
    breed: {do: give_birth, if: me.fat >= me.breeds_at, weight: 0.5}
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

  # Predators go back to the den where they were born. Grazers sleep where night finds them.
  bed_down:
    go_home: {do: move, to: home, if: 'is(me, predator) and distance(home) > if(doing(go_home), 1.5, 4)', weight: 2}
    sleep: {do: sleep}

  ramble:
    turn_back: {do: move, to: home, if: 'distance(home) > if(doing(turn_back), 15, 30)', weight: 3, pace: 0.5}
    pass_time: {do: amble}
  amble:
    roam: {do: wander, if: random() < 0.06 or doing(roam), weight: 2, pace: 0.5, timeout: 3s, cooldown: 2s}
    rest: {do: idle}

kinds:
  # Plants have no minds. What is left of one waits, and then turns back into it, so they need no `respawn`.
  clover: {tags: [plant], radius: 0.2}
  stubble: {radius: 0.1, every: {time: 90s, effects: [spawn(clover), remove(me)]}}
  bramble: {tags: [plant], radius: 0.35}
  twigs: {radius: 0.15, every: {time: 100s, effects: [spawn(bramble), remove(me)]}}
  carcass: {tags: [meat], radius: 0.35, lifetime: 1min}

  animal:
    tags: [creature]
    # Each lives a different span, so that a generation does not die all at once.
    stats: {life: me.max_life, hunger: 0.6 * random(), fat: 0, days_left: 1 + 2 * random()}
    # The body's slow changes come five times a minute, which costs far less than `drift` on every tick.
    every:
      time: 12s
      effects:
        - me.days_left -= 12s / 24min
        - if: not doing(sleep)
          effects:
            - me.hunger += me.appetite / 5
            - if: me.hunger < 0.5 and if(is(me, predator), count(rival) == 0, count(fodder) > 1)
              effects: [me.fat += 0.2]
            - me.life = min(me.max_life, me.life + me.max_life * if(me.hunger < 1, 0.05, -0.1))
        - {if: me.days_left <= 0, effects: [me.life = 0]}
    dies_when: me.life <= 0
    # What its own `every` killed is its own `actor`, and is too lean to leave any meat.
    on_death:
      - {if: actor != me, effects: [spawn(carcass), 'emit(killed, me, actor)']}
      - {if: actor == me and me.days_left > 0, effects: ['emit(starved, me)']}
      - {if: actor == me and me.days_left <= 0, effects: ['emit(died_old, me)']}
    memory: {sightings: 16, associations: 8}
    criteria:
      enemy: remembers(attacker, target) > 0.1 or remembers(attacked_ally, target) > 0.1

  grazer:
    extends: animal
    # Quick wits are needed only where a player can see them.
    think_rate: 2
    far_think: {beyond: 40, rate: 0.5}
    # With shares of attention, a mouthful of clover does not hide a wolf.
    sight: {range: 10, angle: 280, attention: {predator: 3, ranger: 3, clover: 2}, forget: 10s}
    criteria:
      # A nine-tails goes unrecognised, and so does a player, until seen to hurt someone.
      threat: (is(target, wolf) and not is(target, nine_tails)) or is(target, enemy)
      fodder: is(target, clover)
    synthesis:
      attack:
        - {if: target == me, remember: attacker}
        - {if: 'target != me and is(target, grazer) and is(target, deer) == is(me, deer)', remember: attacked_ally}
        - {if: actor != me, remember: commotion}
    behavior: grazer_life
  rabbit: {extends: grazer, radius: 0.25, speed: 3.5, stats: {max_life: 10, appetite: 0.2, breeds_at: 4}}
  deer:
    extends: grazer
    radius: 0.45
    speed: 4
    stats: {max_life: 36, appetite: 0.2, breeds_at: 16, days_left: 2 + 3 * random()}
    sight: {range: 14, attention: {stag: 2, bramble: 2}, forget: 20s}
    criteria:
      fodder: is(target, bramble) or (is(target, clover) and me.hunger > 0.9)
    replace: {ramble: keep_with_herd}
  stag:
    extends: deer
    radius: 0.5
    stats: {max_life: 60, strength: 12, breeds_at: 1000}
    behavior: stag_life
    replace: {ramble: amble}

  wolf:
    extends: animal
    tags: [predator]
    radius: 0.45
    speed: 5
    stats: {max_life: 100, strength: 12, appetite: 0.15, breeds_at: 9, days_left: 2 + 3 * random()}
    think_rate: 2.5  # Just enough to keep running prey within range of an attack.
    sight:
      {range: 20, angle: 140, attention: {rabbit: 3, deer: 2, predator: 4, ranger: 4, meat: 2}, trails: [grazer], forget: 1min}
    memory: {sightings: 32, associations: 16}
    criteria:
      prey: is(target, rabbit) or (is(target, deer) and me.hunger > 0.7)
      rival: is(target, wolf) and not is(target, nine_tails) and last_seen(target) < 30s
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
    stats: {strength: 36, breeds_at: 14}
    criteria:
      rival: is(target, nine_tails) and last_seen(target) < 30s
    replace: {hunt: ambush}

  # A player's avatar.
  ranger:
    tags: [creature]
    radius: 0.35
    speed: 5
    stats: {life: 100, strength: 15}
    drift: {life: 1}
    dies_when: me.life <= 0
