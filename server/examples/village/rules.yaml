# How the villagers think. Each knows only what they saw, heard or were told.

stats:
  thirst: {min: 0, max: 1}
  hunger: {min: 0, max: 1}
  greed: {min: 0, max: 1}
  loot: {min: 0}
  sentence: {min: 0, visible: true}  # Seconds still to serve.
  open: {min: 0, visible: true}      # Seconds until a door swings shut.

concepts:
  thief: {half_life: 1min, spreads: 0.8}     # Who stole, and where. Each telling passes on four fifths of it.
  at_large: {half_life: 1min, spreads: 0.8}  # Which thief is still free. It goes round with the news of the theft.
  caught: {half_life: 1min}                  # Whom I saw arrested.
  # These two fade as fast as `at_large`, so when that is the stronger it is newer, and still needs telling.
  in_the_know: {half_life: 1min}             # Who has heard the news.
  alarm: {half_life: 1min}                   # The watch has been called out.

actions:
  steal:
    range: 1.5
    duration: 1s
    if: is(target, goods) and me.sentence == 0
    effects: [me.loot += 1, me.greed = 0]
  # These two change nothing in the world. They matter because others see or hear them.
  gasp: {duration: 500ms, client: {bark: [A thief!, 'Well, I never!', Somebody call the watch!]}}
  whistle: {duration: 500ms, noise: 40, client: {bark: 'Stop, thief!'}}
  # The whole village hears it, and calls off the search for this thief. Any other is still sought.
  arrest:
    range: 1.5
    duration: 300ms
    noise: 100
    client: {bark: To the stocks with you.}
    effects:
      - target.loot = 0
      - target.sentence = 210
      - {each: townsfolk, effects: ['forget(other, at_large, target)']}
  # Freeing the thief is not enough: a guard who still remembered the theft would arrest him again, and anyone else
  # would remind the guard. So the whole village is told to let it rest.
  pardon:
    range: 2.5
    duration: 2s
    client: {bark: 'Go, and let nobody speak of it again.'}
    effects:
      - target.sentence = 0
      - {each: townsfolk, effects: ['forget(other, thief, target)']}
  # Barks. The server says when, and the client picks a line and shows or plays it.
  good_morning: {range: 3, client: {bark: [Good morning!, Fine day for it., 'Slept well?']}}
  good_evening: {range: 3, client: {bark: [Good evening!, Come and get warm., What a day.]}}
  drink: {range: 2.5, duration: 3s, effects: [me.thirst = 0]}
  buy: {range: 2, duration: 3s, effects: [me.hunger = 0]}
  reap: {range: 1, duration: 5s, effects: [remove(target)]}

considerations:
  near: {input: distance(target), range: [100, 0]}
  close: {input: distance(target), range: [16, 0]}
  # Spreads people over equal choices. It varies by less than the bonus for carrying on, so nobody wavers.
  whim: {input: random(), range: [-3, 1]}

# A gate like `distance(home) > if(doing(go_home), 1, 3)` starts at one distance and stops at another,
# so that someone on the edge does not flicker between two choices.
# Everyone knows every well on the map, so `distance(target) < 60` keeps them to their own village where there are several.
behaviors:
  villager_life:
    react: {do: gasp, if: remembers(thief) > 0.25, weight: 5, cooldown: 2min}
    spread_word: {do: gossip, if: remembers(at_large) > 0.35, weight: 4}
    routine: {do: timetable}

  # The day, by the clock. News comes before any of it.
  timetable:
    night: {do: go_to_bed, if: hour > 21 or hour < 6, weight: 2}
    lunch: {do: stay_in, if: hour > 12 and hour < 13.5, weight: 2}
    evening: {do: sit_by_the_fire, target: bonfire, if: hour > 18 and hour <= 21 and distance(target) < 60, weight: 2}
    day: {do: errands}
  sit_by_the_fire:
    draw_near: {do: move, if: 'distance(target) > if(doing(draw_near), 3.5, 6)', weight: 2}
    sit: {do: idle}

  # This runs beside whatever else a villager is doing, so nobody stops walking to say hello.
  small_talk:
    greet: {do: greetings, target: neighbour, if: random() < 0.01 and not doing(sleep) and not remembers(thief)}
  greetings:
    morning: {do: good_morning, if: hour > 6 and hour < 12, cooldown: 1min}
    evening: {do: good_evening, if: hour > 18, cooldown: 1min}

  gossip:
    report:
      do: tell
      target: guard
      if: last_seen(target) < 2s and remembers(at_large) > remembers(alarm)
      weight: 3
      cooldown: 3s
    pass_on: {do: tell, target: unaware, weight: 2, consider: [close], timeout: 6s, cooldown: 3s}
    # Only those whose news is fresh and near its source are sure enough to go and find the watch.
    fetch_watch:
      do: call_at
      target: watch_post
      if: remembers(at_large) > max(0.5, remembers(alarm)) and distance(target) < 60
      weight: 0.2
  call_at:
    walk_over: {do: move, if: 'distance(target) > if(doing(walk_over), 3, 5)', weight: 2}
    wait: {do: idle}

  # The baker has loaves in the oven. She tells the first people that she meets, and leaves the rest to them.
  tell_a_neighbour:
    pass_on: {do: tell, target: unaware, weight: 2, consider: [close], timeout: 6s, cooldown: 3s}
    find_someone:
      {do: call_at, target: well, if: remembers(at_large) > remembers(in_the_know) and distance(target) < 60, weight: 0.2}

  errands:
    drink: {do: drink, target: well, if: me.thirst > 0.8, weight: 4, consider: [near]}
    shop: {do: buy, target: stall, if: me.hunger > 0.8, weight: 3, consider: [near]}
    occupation: {do: mingle}

  # Each trade replaces this one behavior with its own.
  mingle:
    go_to_square:
      {do: move, target: well, if: 'distance(target) > if(doing(go_to_square), 10, 17) and distance(target) < 60', weight: 2}
    pass_time: {do: dawdle}
  farm:
    reap: {do: reap, target: wheat, weight: 5, consider: [close, whim], timeout: 20s}
    go_to_field:
      {do: move, target: scarecrow, if: 'distance(target) > if(doing(go_to_field), 4, 10) and distance(target) < 60', weight: 0.5}
    pass_time: {do: dawdle, weight: 0.1}
  hold_court:
    pardon: {do: pardon, target: prisoner, if: hour > 14, weight: 3, timeout: 15s}
    go_to_stocks: {do: call_at, target: stocks, if: hour > 13 and distance(target) < 60, weight: 2}
    pass_time: {do: potter}
  stay_in:
    go_home: {do: move, to: home, if: 'distance(home) > if(doing(go_home), 0.5, 2)', weight: 2}
    wait: {do: idle}

  dawdle:
    stroll: {do: wander, if: random() < 0.03 or doing(stroll), weight: 2, timeout: 4s, cooldown: 2s}
    stand: {do: idle}
  potter:
    turn_back: {do: move, to: home, if: 'distance(home) > if(doing(turn_back), 2, 6)', weight: 2}
    pass_time: {do: dawdle}
  go_to_bed:
    go_home: {do: move, to: home, if: 'distance(home) > if(doing(go_home), 1, 2.5)', weight: 2}
    sleep: {do: sleep}

  guard_life:
    raise_alarm: {do: whistle, if: remembers(at_large) > 0.15, weight: 5, cooldown: 1min}
    chase: {do: arrest, target: suspect, if: last_seen(target) < 4s, weight: 4, consider: [near], timeout: 40s}
    search: {do: investigate, if: remembers(at_large) > 0.15, weight: 2}
    stand_guard: {do: stay_in}
  investigate:
    # The cooldowns leave time to look around on arrival.
    go_to_scene: {do: move, to: where(at_large), weight: 3, timeout: 40s, cooldown: 20s}
    follow_trail: {do: move, to: likely(suspect), weight: 2, timeout: 15s, cooldown: 10s}
    look_around: {do: wander, sight: {angle: 360}}

  thief_life:
    serve_time: {do: do_time, if: me.sentence > 0, weight: 5}
    bolt:
      do: flee
      target: guard
      if: me.loot > 0 and last_seen(target) < 3s and distance(target) < if(doing(bolt), 10, 6)
      weight: 4
      consider: [close]
      sight: {angle: 360}
    prowl: {do: pilfer, target: goods, if: me.greed > 0.9, weight: 3, consider: [near]}
    lie_low: {do: potter, weight: 0.5}
  pilfer:
    # A thief can only know of the onlookers that he sees himself.
    snatch: {do: steal, if: count(onlooker) == 0 and distance(target) < 3, weight: 3, cooldown: 4s}
    sidle_up: {do: move, if: 'distance(target) > if(doing(sidle_up), 2, 3)', weight: 2}
    loiter: {do: idle}
  do_time:
    trudge: {do: move, target: stocks, if: 'distance(target) > if(doing(trudge), 1.2, 3) and distance(target) < 60', weight: 2}
    sit: {do: idle}

  animal_life:
    night: {do: go_to_bed, if: hour > 20 or hour < 5, weight: 2}
    day: {do: potter}

  # If no neighbour has listened after half a minute, the baker goes to the watch herself.
  get_help:
    ask_around: {do: tell_a_neighbour}
    give_up:
      do: go_to_the_watch
      if: remembers(at_large) < 0.7 and remembers(at_large) > max(remembers(in_the_know), remembers(alarm))
      weight: 2
  go_to_the_watch:
    report: {do: tell, target: guard, if: last_seen(target) < 2s, weight: 2}
    walk_over: {do: call_at, target: watch_post, if: distance(target) < 60, consider: [near]}

kinds:
  # Everyone knows where these are, without having seen them.
  well: {radius: 1, known: common}
  stall: {tags: [goods], radius: 0.8, known: common}
  pie_rack: {tags: [goods], radius: 0.6, known: common}
  watch_post: {radius: 0.4, known: common}
  stocks: {radius: 0.6, known: common}
  scarecrow: {radius: 0.3, known: common}
  bonfire: {radius: 0.8, known: common}
  wheat: {radius: 0.2}
  # Shut, it stops walking and sight. People open it on their way through, and hens cannot.
  door:
    radius: 0.4
    drift: {open: -1}
    blocks: me.open == 0
    use_time: 300ms
    on_use: [{if: 'is(me, person)', effects: [target.open = 3]}]
    # It does not swing shut on anyone.
    every: {time: 1s, effects: [{each: person, within: 1, if: me.open > 0, effects: [me.open = 3]}]}

  townsfolk:
    tags: [person]
    sight: {range: 12, angle: 180, notices: [person], forget: 20s}
    synthesis:
      steal: [{remember: thief}, {remember: at_large}]
      # It may be for another thief, so it does not outweigh a theft that I have just seen.
      whistle: [{remember: alarm, strength: 0.7}]
      arrest: [{if: 'is(target, person)', remember: caught, about: target}]
  villager:
    extends: townsfolk
    speed: 2
    stats: {thirst: 0.3, hunger: 0.3}
    drift: {thirst: 0.006, hunger: 0.004}
    criteria:
      unaware: >-
        is(target, villager) and last_seen(target) < 2s and not doing(target, sleep)
        and remembers(at_large) > remembers(in_the_know, target)
      neighbour: is(target, person) and sees(target)
    synthesis:
      gasp: [{if: actor != me, remember: in_the_know}]
      tell: [{if: actor != me, remember: in_the_know}, {if: 'actor == me and is(target, guard)', remember: alarm}]
    behavior: villager_life
    secondary: small_talk
  farmer: {extends: villager, sight: {notices: [person, wheat]}, replace: {mingle: farm}}
  # She has food and drink at home, and eyes in the back of her head.
  baker:
    extends: villager
    drift: {thirst: 0, hunger: 0}
    sight: {angle: 360}
    replace: {mingle: stay_in, gossip: get_help}
  # In the afternoon he goes to the stocks, and pardons whoever has sat there for a while.
  reeve:
    extends: villager
    sight: {angle: 360}
    criteria:
      prisoner: sees(target) and target.sentence > 0 and target.sentence < 190
    replace: {mingle: hold_court}
  guard:
    extends: townsfolk
    radius: 0.35
    speed: 3.8
    sight: {range: 14, angle: 160, trails: [rogue, traveller]}
    criteria:
      suspect: remembers(thief, target) > max(0.1, remembers(caught, target)) and target.sentence == 0
    behavior: guard_life

  rogue:
    tags: [person]
    speed: 2.8
    stats: {greed: 0, loot: 0, sentence: 0}
    drift: {greed: 0.004, sentence: -1}
    sight: {range: 8, angle: 120, notices: [townsfolk], forget: 10s}
    criteria:
      onlooker: is(target, townsfolk) and sees(target)
    behavior: thief_life

  # A player's avatar. Villagers judge it by the same rules as any rogue.
  traveller: {tags: [person], speed: 3.5, stats: {loot: 0, sentence: 0}, drift: {sentence: -1}}

  hen: {radius: 0.18, speed: 1, think_rate: 2, behavior: animal_life}
  sheep: {radius: 0.45, speed: 0.9, think_rate: 2, behavior: animal_life}
