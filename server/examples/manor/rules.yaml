# A household. Nothing here knows of storeys: the same rules would run on a map of tiles.

stats:
  hunger: {min: 0, max: 1}
  loot: {min: 0}
  sentence: {min: 0, visible: true}  # Seconds still to serve.

concepts:
  thief: {half_life: 1min, spreads: 0.9}  # Who stole, and where.
  caught: {half_life: 2min}

actions:
  steal: {range: 1.2, duration: 1s, if: 'is(target, jewel_box)', effects: [me.loot += 1]}
  arrest: {range: 1.2, duration: 300ms, noise: 30, effects: [target.loot = 0, target.sentence = 120]}
  eat: {range: 1.5, duration: 4s, effects: [me.hunger = 0]}

considerations:
  near: {input: distance(target), range: [40, 0]}

behaviors:
  servant_life:
    report: {do: tell, target: guard, if: 'remembers(thief) > max(0.5, remembers(caught))', weight: 4, cooldown: 1min}
    eat: {do: eat, target: larder, if: me.hunger > 0.9, weight: 2}
    chores: {do: potter}
  guard_life:
    chase: {do: arrest, target: suspect, if: last_seen(target) < 4s, weight: 4, consider: [near], timeout: 30s}
    search: {do: investigate, if: 'remembers(thief) > max(0.3, remembers(caught))', weight: 2}
    stand_guard: {do: stay_put}
  investigate:
    go_to_scene: {do: move, to: where(thief), weight: 2, timeout: 40s, cooldown: 20s}
    look_around: {do: wander}
  burglar_life:
    give_up: {do: stay_put, if: me.sentence > 0, weight: 3}
    burgle: {do: steal, target: jewel_box, if: me.loot == 0, weight: 2}
    rummage: {do: idle}
  stay_put:
    go_back: {do: move, to: home, if: 'distance(home) > if(doing(go_back), 0.5, 2)', weight: 2}
    wait: {do: idle}
  potter:
    turn_back: {do: move, to: home, if: 'distance(home) > if(doing(turn_back), 1, 4)', weight: 3}
    stroll: {do: wander, if: random() < 0.03 or doing(stroll), weight: 2, timeout: 2s, cooldown: 3s}
    stand: {do: idle}
  roam:
    prowl: {do: wander}

kinds:
  jewel_box: {radius: 0.25, known: common}
  larder: {radius: 0.5, known: common}
  householder:
    tags: [person]
    sight: {range: 12, angle: 360, notices: [person], forget: 20s}
    synthesis:
      steal: [{remember: thief}]
      arrest: [{remember: caught}]
  servant: {extends: householder, speed: 2.2, stats: {hunger: 0}, drift: {hunger: 0.008}, behavior: servant_life}
  # Everyone knows where his post is.
  guard:
    extends: householder
    speed: 3.2
    known: common
    criteria:
      suspect: remembers(thief, target) > 0.2 and target.sentence == 0
    behavior: guard_life
  burglar: {tags: [person], speed: 2, stats: {loot: 0, sentence: 0}, drift: {sentence: -1}, behavior: burglar_life}
  visitor: {tags: [person], speed: 3.5, stats: {loot: 0, sentence: 0}, drift: {sentence: -1}}
  cat: {radius: 0.2, speed: 1.2, think_rate: 2, behavior: roam}
