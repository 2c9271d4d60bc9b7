# Daily life in the tavern. Nobody is told what to do: places open tasks, and whoever has the role takes one.

stats:
  hunger: {min: 0, max: 1}
  thirst: {min: 0, max: 1}
  grime: {min: 0, max: 1}
  shame: {min: 0, visible: true}

concepts:
  thief: {half_life: 20s}  # Who I saw take a mug.

actions:
  mock: {range: 12, cooldown: 4s, noise: 8, effects: [target.shame += 1]}

tasks:
  # Each seat at a table goes round this chain, so a slow staff means fewer dinners.
  dine: {role: diner, duration: 25s, effects: [me.hunger = 0], then: clear}
  clear: {role: server, steps: [{duration: 2s}, {at: sink, duration: 2s}], then: serve}
  serve: {role: server, steps: [{duration: 1s}, {at: cauldron, duration: 1s}, {duration: 1s}], then: dine}
  # Sitting by the fire burns it down. The woodpile is beside the raccoon's den, so lost mugs turn up in the end.
  bask: {role: resident, duration: 30s, then: stoke}
  stoke: {role: server, steps: [{duration: 1s}, {at: woodpile, duration: 2s}, {duration: 2s}], then: bask}
  # These renew themselves.
  drink: {role: guest, duration: 25s, effects: [me.thirst = 0], then: drink}
  simmer: {role: cook, steps: [{duration: 12s}, {at: cauldron, duration: 3s}], then: simmer}
  # No place opens this one. It opens when a server believes that a mug is not where it belongs.
  recover: {role: server, type: return, items: mug}

considerations:
  near: {input: distance(target), range: [60, 0]}

# A gate like `distance(home) > if(doing(go_home), 0.5, 2)` starts at one distance and stops at another,
# and `or doing(work)` lets a task be finished after the reason for starting it has passed.
# Everyone knows every table on the map, so `within: 45` keeps them to their own tavern where there are several.
behaviors:
  guest_life:
    eat: {do: work, target: table, within: 45, if: (me.hunger > 0.7 and hour > 7 and hour < 22) or doing(dine), weight: 4}
    sup: {do: work, target: bar, within: 45, if: (me.thirst > 0.7 and hour > 7 and hour < 23) or doing(drink), weight: 3}
    night: {do: go_to_bed, if: hour > 23 or hour < 7, weight: 2}
    day: {do: potter}
  # Beside whatever else they do, so that nobody leaves their dinner for it.
  heckle:
    jeer: {do: mock, target: culprit}

  server_life:
    # With a `target`, `work` takes only that thing's task, and leaves any other for it.
    give_chase: {do: work, target: stolen, weight: 4, consider: [near], timeout: 45s, cooldown: 2s}
    wait_tables: {do: work, pick: nearest, within: 45, if: (hour > 6 and hour < 23.5) or doing(work), weight: 3}
    night: {do: go_to_bed, if: hour > 23.5 or hour < 6, weight: 2}
    day: {do: stay_in}
  cook_life:
    # He goes to where he believes the nearest mug is. It may be long gone.
    have_a_swig: {do: use, target: unattended, if: me.thirst > 0.8, weight: 8, consider: [near]}
    tend_stove: {do: work, pick: nearest, within: 45, if: (hour > 6 and hour < 22) or doing(work), weight: 3}
    night: {do: go_to_bed, if: hour > 22 or hour < 6, weight: 2}
    day: {do: stay_in}

  # The lodgers live by the clock.
  resident_life:
    night: {do: go_to_bed, if: hour > 22 or hour < 7, weight: 6}
    wash: {do: use, target: washstand, if: me.grime > 0.6 and hour < 9, weight: 5, consider: [near]}
    eat: {do: work, target: table, within: 45, if: me.hunger > 0.7 or doing(dine), weight: 4, consider: [near]}
    fireside: {do: work, target: hearth, within: 45, if: hour > 18, weight: 2}
    read: {do: use, target: bookcase, if: (hour > 9 and hour < 12) or hour > 18, consider: [near]}
    take_the_air: {do: wander, if: hour > 14 and hour < 17}
    rest: {do: stay_in, weight: 0.1}

  raccoon_life:
    stash: {do: drop, if: carrying(mug) and distance(home) < 1, weight: 5}
    scamper: {do: move, to: home, if: carrying(mug), weight: 4}
    raid: {do: take, target: unattended, if: distance(target) < 45, weight: 3, cooldown: 90s}
    lie_low: {do: potter}

  stay_in:
    go_home: {do: move, to: home, if: 'distance(home) > if(doing(go_home), 0.5, 2)', weight: 2}
    wait: {do: idle}
  potter:
    turn_back: {do: move, to: home, if: 'distance(home) > if(doing(turn_back), 2, 6)', weight: 3}
    stroll: {do: wander, if: random() < 0.03 or doing(stroll), weight: 2, timeout: 3s, cooldown: 2s}
    stand: {do: idle}
  go_to_bed:
    go_home: {do: move, to: home, if: 'distance(home) > if(doing(go_home), 0.5, 2)', weight: 2}
    sleep: {do: sleep}

kinds:
  # Everyone knows the furniture, from one shared copy. Offsets turn with each piece's facing.
  furniture: {known: common, radius: 0.6}
  table:
    extends: furniture
    radius: 0.8
    solid: true
    tasks: [dine]
    spots:
      - {role: diner, at: [-1.3, 0], prop: chair, prop_at: [-0.8, 0], prepare: 800ms}
      - {role: diner, at: [1.3, 0], prop: chair, prop_at: [0.8, 0], prepare: 800ms}
      - {role: server, at: [0, -1.2]}
  bar:
    extends: furniture
    radius: 0.75
    tasks: [drink]
    spots: [{role: guest, at: [1.3, 0], prop: stool, prop_at: [0.9, 0], prepare: 500ms}]
  hearth:
    extends: furniture
    tasks: [bask]
    spots:
      - {role: resident, at: [2, 0], prop: chair, prop_at: [2.6, 0], prepare: 1s}
      - {role: server, at: [0.6, 1]}
  stove: {extends: furniture, tasks: [simmer], spots: [{role: cook, at: [1.1, 0]}]}
  sink: {extends: furniture}
  cauldron: {extends: furniture}
  woodpile: {extends: furniture}
  bed: {extends: furniture, radius: 0.8}
  washstand: {extends: furniture, radius: 0.4, stand_at: [0.9, 0], use_time: 10s, on_use: [me.grime = 0]}
  bookcase: {extends: furniture, radius: 0.5, stand_at: [1, 0], use_time: 20s}
  chair: {radius: 0.35}
  stool: {radius: 0.25}

  # What can be carried, each knows for themselves. Their belief goes stale when it is moved behind their back.
  mug: {known: at_start, portable: true, radius: 0.15, use_time: 2s, on_use: [me.thirst = 0]}

  person:
    speed: 1.8
    sight: {range: 12, angle: 200, notices: [mug, rascal], forget: 10s}
  guest:
    extends: person
    tags: [diner]
    stats: {hunger: 0.5, thirst: 0.3}
    drift: {hunger: 0.006, thirst: 0.004}
    criteria:
      culprit: sees(target) and remembers(thief, target) > 0.5
    synthesis:
      take: [{if: 'is(actor, rascal)', remember: thief}]
    behavior: guest_life
    secondary: heckle
  resident:
    extends: person
    tags: [diner]
    speed: 1.4
    stats: {hunger: 0.3, grime: 0}
    drift: {hunger: 0.003, grime: 0.002}
    behavior: resident_life
  server:
    extends: person
    speed: 3.4
    sight: {range: 14, angle: 300}
    criteria:
      # One that she is already returning stays her business right up to the bar.
      stolen: is(target, mug) and (misplaced(target) or held(target))
    behavior: server_life
  cook:
    extends: person
    radius: 0.35
    speed: 2.2
    stats: {thirst: 0}
    drift: {thirst: 0.008}
    criteria:
      unattended: is(target, mug) and not held(target) and not misplaced(target)
    behavior: cook_life

  raccoon:
    tags: [rascal]
    radius: 0.22
    speed: 2.4
    stats: {shame: 0}
    sight: {range: 8, angle: 180, notices: [mug]}
    criteria:
      unattended: is(target, mug) and not held(target) and not misplaced(target)
    behavior: raccoon_life
  # A player's avatar. The tavern treats it just as it does the raccoon.
  traveller: {tags: [rascal], speed: 3, stats: {shame: 0}}
