# How a bandit camp fights, and the heroes who raid it. The server knows nothing of threat, leashes, poison or loot:
# it is all here. Nothing names a place, so these rules work on any map.

stats:
  life: {min: 0, max: me.max_life, visible: true}
  max_life: {visible: true}
  strength: {}
  chilled: {min: 0, visible: true}  # Seconds of being slowed that are left.
  engaged: {visible: true}          # 1 from the start of a fight until the mob resets.
  evading: {visible: true}          # 1 while it runs home to reset.
  leash: {}                         # How many metres from home it will fight, or for a sentry, from its round.
  phase: {visible: true}            # Of the boss's fight, from 1 to 3.
  gold: {visible: owner}
  kills: {visible: owner}

concepts:
  threat: {adds: true, half_life: 1min}  # The harm that each has done me, summed.
  pulled: {half_life: forever}           # Where a sentry left its round.

actions:
  # What heroes do.
  attack: {range: 2.5, duration: 1s, if: 'is(target, mob)', effects: [target.life -= me.strength]}
  fireball:
    range: 12
    duration: 1500ms
    cooldown: 5s
    noise: 8
    if: is(target, mob)
    effects:
      - {each: mob, within: 3, around: target, effects: [other.life -= 20]}
  frost: {range: 12, duration: 1s, if: 'is(target, mob)', effects: [target.life -= 6, target.chilled = 4]}
  envenom: {range: 2.5, cooldown: 8s, if: 'is(target, mob)', effects: ['spawn(poison, at: target, owner: me)']}
  taunt: {range: 8, cooldown: 8s, if: 'is(target, mob)', effects: ['remember(target, threat, me, 100)']}

  # What mobs do.
  club: {range: 2, duration: 1s, effects: [target.life -= me.strength]}
  bolt: {range: 11, duration: 2s, effects: [target.life -= me.strength]}
  # Those who hear are engaged at once, so they do not shout in turn and bring the whole camp.
  shout:
    range: 25
    noise: 9
    client: {bark: To arms!}
    effects:
      - {each: sentry, within: 9, if: not other.engaged, effects: ['remember(other, pulled, other)']}
      - {each: bandit, within: 9, if: not other.evading, effects: [other.engaged = 1, 'remember(other, threat, target)']}
  give_up: {effects: [me.evading = 1]}
  reset:
    effects:
      - me.life = me.max_life
      - me.engaged = 0
      - me.evading = 0
      - me.phase = 1
      - forget(me, threat)
      - forget(me, pulled)
      - {each: poison, within: 0.2, effects: [remove(other)]}
      - {each: hound, if: other.owner == me, effects: [remove(other)]}

  # What the boss does. He grows with the raid, so that he is a fight for five and for fifty.
  roar:
    range: 25
    noise: 20
    client: {bark: 'Who dares?'}
    effects:
      - me.engaged = 1
      - me.max_life = max(1200, 300 * population(hero))
      - me.life = me.max_life
      - remember(me, threat, target)
  loose_hounds:
    range: 25
    duration: 1s
    noise: 20
    client: {bark: 'Get them, my beauties!'}
    effects:
      - me.phase = 2
      - 'spawn(hound, owner: me)'
      - 'spawn(hound, owner: me)'
      - 'spawn(hound, owner: me)'
      - {each: hound, within: 2, if: other.owner == me, effects: ['remember(other, threat, target)']}
  snarl: {range: 25, effects: [me.engaged = 1, 'remember(me, threat, target)']}
  enrage: {range: 25, duration: 1s, noise: 20, client: {bark: Enough!}, effects: [me.phase = 3]}
  stomp:
    range: 3
    duration: 1500ms
    cooldown: 7s
    noise: 4
    effects:
      - {each: hero, within: 4, effects: [other.life -= 15, other.chilled = 2]}

considerations:
  near: {input: distance(target), range: [30, 0]}

# A gate like `distance(target) < 4 or doing(back_off)` starts at a distance and then lets the move finish,
# so that someone on the edge does not flicker between two choices.
behaviors:
  # Every mob lives by this. Its kind replaces `raise_alarm`, `brawl` or `stand_watch` with its own way.
  mob_life:
    evade: {do: go_back, if: me.evading, weight: 8}
    give_up: {do: give_up, if: me.engaged and distance(home) > me.leash and not distance(where(pulled)) < me.leash, weight: 6}
    alarm: {do: raise_alarm, target: intruder, if: not me.engaged, weight: 4}
    fight: {do: pick_a_foe, weight: 2, sight: {range: 25, angle: 360}}
    # This wins only when `fight` is out: every foe is lost, or out of reach.
    stand_down: {do: give_up, if: me.engaged or remembers(threat), weight: 1.5}
    duty: {do: stand_watch}
  go_back:
    run_home: {do: move, to: home, if: distance(home) > 1, weight: 2, pace: 1.5}
    reset: {do: reset}
  rejoin_the_round:
    jog_back: {do: move, to: where(pulled), if: distance(where(pulled)) > 1, weight: 2, pace: 0.7}
    reset: {do: reset}
  raise_alarm:
    shout: {do: shout}
  # The running choice counts a quarter more, so a mob turns only when another's threat is that much greater.
  pick_a_foe:
    top_threat: {do: brawl, target: foe, weight: 'remembers(threat, target)'}
  brawl:
    club: {do: club}
  cast_from_afar:
    # The timeout makes it turn and cast at one whom it cannot shake off.
    back_off:
      do: move
      to: {around: target, within: [8, 10], if: 'clear(candidate, target)'}
      if: distance(target) < 4 or doing(back_off)
      weight: 2
      timeout: 3s
      cooldown: 2500ms
    bolt: {do: bolt}

  # Within 1.5 m of home, one who stands idle turns back to the `facing` of its spawn.
  stand_watch:
    stretch_legs:
      {do: wander, within: 1.4, pace: 0.3, if: random() < 0.02 or doing(stretch_legs), weight: 2, timeout: 3s, cooldown: 4s}
    stand: {do: idle}
  walk_the_round:
    patrol: {do: move, to: route, pace: 0.4}
    stand: {do: idle, weight: 0.1}

  challenge:
    roar: {do: roar}
  bare_teeth:
    snarl: {do: snarl}
  boss_fight:
    loose_hounds: {do: loose_hounds, if: me.phase == 1 and me.life < 0.7 * me.max_life, weight: 8}
    enrage: {do: enrage, if: me.phase == 2 and me.life < 0.35 * me.max_life, weight: 8}
    stomp: {do: rampage, if: me.phase == 3, weight: 2}
    club: {do: club}
  # He stands winded after each round. While `stomp` is on cooldown this has nothing to do, and he clubs.
  rampage:
    - {do: stomp}
    - {do: club}
    - {do: club}
    - {wait: 2s}

  # The raiders, who stand in for players while there are none. Each class replaces `use_sword`.
  raider_life:
    fight: {do: use_sword, target: quarry, weight: 8, consider: [near], sight: {angle: 360}}
    loot: {do: use, target: purse, weight: 3, consider: [near], timeout: 10s}
    rest: {do: sleep, if: 'me.life < me.max_life * if(doing(rest), 1, 0.6)', weight: 1.5}
    march: {do: move, to: route, pace: 0.6}
    wait: {do: idle, weight: 0.1}
  use_sword:
    taunt: {do: taunt, weight: 2}
    attack: {do: attack}
  use_dagger:
    envenom: {do: envenom, weight: 2}
    attack: {do: attack}
  use_spells:
    fireball: {do: fireball, weight: 2}
    frost: {do: frost}

kinds:
  campfire: {radius: 0.6}
  tent: {radius: 1.2}
  purse:
    radius: 0.25
    lifetime: 1min
    # A purse is spawned with the dead as its owner, and is filled from their pockets.
    stats: {gold: me.owner.gold}
    on_use: [me.gold += target.gold, 'emit(loot, me, target.gold)', remove(target)]
  # What it does counts as its owner's doing: it earns them the threat, and the kill.
  poison:
    radius: 0.15
    attached: true
    lifetime: 6s
    every: {time: 1s, effects: [target.life -= 5]}

  mob:
    radius: 0.4
    speed: 'if(me.chilled > 0, 2, 4.5)'
    stats: {max_life: 80, life: me.max_life, strength: 5, engaged: 0, evading: 0, leash: 20, gold: 5 + 10 * random()}
    drift: {chilled: -1}
    dies_when: me.life <= 0
    on_death: [actor.kills += 1, 'emit(kill, actor, me)', 'spawn(purse, owner: me)']
    sight: {range: 12, angle: 200, notices: [hero]}
    criteria:
      foe: remembers(threat, target) and last_seen(target) < 8s
      intruder: is(target, foe) or (sees(target) and distance(target) < 8)
    synthesis:
      any: [{if: target == me and change(life) < 0, remember: threat, strength: -change(life)}]
    behavior: mob_life
  bandit: {extends: mob}
  sentry: {extends: bandit, replace: {stand_watch: walk_the_round, go_back: rejoin_the_round}}
  shaman: {extends: bandit, radius: 0.35, stats: {max_life: 50, strength: 12}, replace: {brawl: cast_from_afar}}
  warlord:
    extends: mob
    radius: 0.9
    speed: 'if(me.phase == 3, 6, 4)'  # No frost slows him.
    stats: {max_life: 1200, strength: 12, phase: 1, leash: 16, gold: 500}
    on_death:
      - actor.kills += 1
      - emit(kill, actor, me)
      - one_of:
          - {weight: 3, effects: ['spawn(purse, owner: me)']}
          - {weight: 1, effects: ['spawn(purse, owner: me)', 'spawn(purse, owner: me)']}
      - {each: hound, if: other.owner == me, effects: [remove(other)]}
    # Room for a whole raid on his threat table.
    sight: {angle: 360, attention: 64}
    memory: {sightings: 128, associations: 128}
    replace: {raise_alarm: challenge, brawl: boss_fight}
  # His adds are born fighting, and drop nothing.
  hound:
    extends: mob
    radius: 0.3
    stats: {max_life: 40, strength: 3, engaged: 1}
    on_death: [actor.kills += 1, 'emit(kill, actor, me)']
    replace: {raise_alarm: bare_teeth}

  # A player's avatar. Death wipes it from every threat table, so that it comes back with no enemies.
  hero:
    radius: 0.35
    speed: 'if(me.chilled > 0, 2.5, 5)'
    stats: {max_life: 120, life: me.max_life, strength: 10, gold: 0, kills: 0}
    drift: {chilled: -1, life: 'if(doing(sleep), 10, 1)'}
    dies_when: me.life <= 0
    on_death: ['emit(kill, actor, me)', {each: mob, effects: ['forget(other, threat, me)']}]
  raider:
    extends: hero
    sight: {range: 12, angle: 240, notices: [mob, purse], forget: 10s}
    criteria:
      quarry: is(target, mob) and last_seen(target) < 3s and not target.evading
    behavior: raider_life
  knight: {extends: raider, radius: 0.4, stats: {max_life: 220}}
  rogue: {extends: raider, replace: {use_sword: use_dagger}}
  mage: {extends: raider, stats: {max_life: 80}, replace: {use_sword: use_spells}}
