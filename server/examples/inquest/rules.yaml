# Talk, lies and stealth. Nobody here knows more than they saw, heard or were told.

stats:
  hood: {min: 0, max: 1}
  loot: {min: 0}
  news: {min: 0, max: 1}                             # A witness has something to tell.
  sentence: {min: 0, visible: true}                  # Seconds still to serve.
  heard_of_hood: {min: 0, max: 1, visible: agents}   # What a player has found out.
  heard_the_name: {min: 0, max: 1, visible: agents}
  apples: {min: 0, visible: owner}

concepts:
  thief: {half_life: 10min, spreads: 0.9}
  murderer: {half_life: 2min, spreads: 0.9}
  rival: {half_life: forever}
  liar: {half_life: 30min}
  spoken_to: {half_life: 2min}
  footsteps: {half_life: 2s}

actions:
  put_on_hood: {duration: 1s, effects: [me.hood = 1]}
  take_off_hood: {duration: 1s, effects: [me.hood = 0]}
  steal: {range: 1.5, duration: 2s, effects: [me.loot = 100]}
  # Whoever stands close by hears it too.
  gossip:
    range: 2
    duration: 1s
    effects:
      - tell(me, target, thief)
      - {each: townsfolk, within: 4, effects: ['tell(me, other, thief)']}
      - remember(me, spoken_to, target)
  rant:
    range: 2
    duration: 1s
    client: {bark: 'Murder! Murder, I tell you!'}
    effects: ['tell(me, target, murderer)', 'remember(me, spoken_to, target)']
  slander:
    range: 2
    duration: 1s
    client: {bark: I saw who did it.}
    effects:
      - 'tell(me, target, thief, about: who(rival))'
      - remember(me, spoken_to, target)
  ask:
    range: 3
    effects:
      - tell(target, me, thief)
      - {if: 'target.news and is(target, widow)', effects: [me.heard_of_hood = 1]}
      - {if: 'target.news and is(target, lamplighter)', effects: [me.heard_the_name = 1]}
  accuse:
    range: 12
    cooldown: 2s
    client: {bark: There is your thief!}
    effects:
      - {each: constable, within: 14, effects: ['tell(me, other, thief, about: target)']}
  # The case is closed, so the whole town lets it rest.
  arrest:
    range: 1.5
    duration: 1s
    client: {bark: You are under arrest.}
    effects:
      - target.sentence = 400
      - {each: townsfolk, effects: ['forget(other, thief)']}
  step: {}
  challenge: {range: 14, duration: 500ms, client: {bark: 'Out, trespasser!'}, effects: ['teleport(target, 42, 16)']}

behaviors:
  town_life:
    serve_sentence: {do: idle, if: me.sentence > 0, weight: 9}
    talk: {do: chatter, weight: 2}
    go_home: {do: move, to: home, if: 'distance(home) > if(doing(go_home), 0.5, 2)'}
    stand: {do: idle, weight: 0.5}
  chatter:
    pass_on: {do: gossip, target: listener, if: remembers(thief) > 0.6 and distance(target) < 8, timeout: 8s, cooldown: 15s}
  keep_quiet:
    mind_own_business: {do: idle, if: remembers(thief) and distance(home) < 1}
  # She waits until the thief is long gone. Then, being afraid of the constable, she goes to her old friend.
  confide:
    seek_friend: {do: seek_friend, if: remembers(thief) and hour > 1.5 and not remembers(spoken_to)}
  seek_friend:
    tell_him: {do: gossip, target: lamplighter}
    find_him: {do: move, to: 'point(20, 27)', weight: 0.5}
  ravings:
    rant: {do: rant, target: listener, if: remembers(murderer) > 0.3 and distance(target) < 8, timeout: 8s, cooldown: 10s}
  pace:
    walk: {do: move, to: route}

  rogue_life:
    serve_sentence: {do: idle, if: me.sentence > 0, weight: 9}
    rob: {do: robbery, if: hour < 2 and me.loot == 0, weight: 5}
    get_away: {do: getaway, if: me.hood and me.loot > 0, weight: 4}
    blame_rival: {do: slander, target: listener, if: me.loot > 0 and distance(target) < 10, weight: 3, timeout: 8s, cooldown: 6s}
    loiter: {do: move, to: 'point(33, 12)', if: 'me.loot > 0 and distance(point(33, 12)) > 2', weight: 2}
    go_home: {do: move, to: home, if: me.loot == 0 and distance(home) > 1}
    stand: {do: idle, weight: 0.5}
  robbery:
    dress: {do: put_on_hood, if: not me.hood, weight: 2}
    steal: {do: steal, target: strongbox}
  getaway:
    undress: {do: take_off_hood, if: 'distance(point(15, 27)) < 1', weight: 2}
    run: {do: move, to: 'point(15, 27)'}

  constable_life:
    arrest: {do: arrest, target: suspect, if: hour > 6 and hour < 18, weight: 2}
    go_home: {do: move, to: home, if: 'distance(home) > if(doing(go_home), 0.5, 2)'}
    stand: {do: idle, weight: 0.5}

  sentry_life:
    challenge: {do: challenge, target: hero, if: sees(target) and target.x > 47, weight: 3}
    listen: {do: move, to: where(footsteps), if: remembers(footsteps) > 0.3, weight: 2}
    go_home: {do: move, to: home, if: 'distance(home) > if(doing(go_home), 0.5, 2)'}
    stand: {do: idle, weight: 0.5}

kinds:
  strongbox: {radius: 0.5, known: common}
  apple_tree: {radius: 0.6, use_time: 1s, on_use: [me.apples += 1]}
  # The thief drops it where he changes. Only someone who has heard of the hood would notice it.
  glove:
    radius: 0.2
    hidden_when: not other.heard_of_hood

  hooded: {speed: 2, stats: {sentence: 0}}
  monk: {extends: hooded, speed: 0.8, behavior: pace}

  townsfolk:
    speed: 1.6
    stats: {sentence: 0}
    drift: {sentence: -1}
    sight: {range: 12, angle: 200}
    criteria:
      listener: is(target, townsfolk) and not remembers(spoken_to, target) and not remembers(thief, target)
    synthesis:
      steal: [{remember: thief}]
    behavior: town_life
  townsman: {extends: townsfolk}
  merchant: {extends: townsfolk, replace: {chatter: keep_quiet}}
  urchin: {extends: townsfolk, replace: {chatter: keep_quiet}}
  witness:
    extends: townsfolk
    stats: {news: 0}
    every: {time: 1s, effects: [me.news = remembers(thief) > 0]}
  # To her, one hood is much like another.
  widow:
    extends: witness
    synthesis:
      seen: [{if: 'is(actor, hooded) and is(who(thief), hooded)', remember: thief, strength: 0.5}]
    told: {thief: []}
    replace: {chatter: confide}
  # He believes only her. When she tells him of the hood, he knows whose it was.
  lamplighter:
    extends: witness
    told:
      thief: [{if: 'is(teller, widow)', remember: thief}]
    replace: {chatter: keep_quiet}
  drunkard:
    extends: townsfolk
    told:
      thief: [{remember: murderer}]
    replace: {chatter: ravings}

  rogue:
    extends: townsfolk
    speed: 2
    stats: {hood: 0, loot: 0}
    drift: {loot: -0.2}
    appears_as: [{if: me.hood, kind: hooded}]
    criteria:
      listener: is(target, townsfolk) and not remembers(spoken_to, target) and target != who(rival)
    synthesis: {steal: []}  # So he has nothing to confess when he is asked.
    told: {thief: []}
    behavior: rogue_life

  # He needs a face, and takes a stranger's word only as far as the stranger has looked into it.
  constable:
    extends: townsfolk
    speed: 2.2
    sight: {range: 18, angle: 360}
    criteria:
      suspect: target == who(thief) and target.sentence == 0
    told:
      thief:
        - if: is(teller, townsfolk) and not is(actor, hooded)
          remember: thief
          strength: offered * 0.8 * (1 - remembers(liar, teller))
        - if: is(teller, hero)
          remember: thief
          strength: offered * (0.2 + 0.4 * teller.heard_of_hood + 0.4 * teller.heard_the_name)
    synthesis:
      gossip: [{if: actor == who(thief) and target == me, remember: liar, strength: 0.5}]
    behavior: constable_life

  sentry:
    speed: 2
    sight:
      range: 12
      notices: [hero]
      gain: if(on(target, grass), 0.1, 2)
    synthesis:
      step: [{remember: footsteps}]
    behavior: sentry_life

  hero:
    speed: 3.5
    stats: {heard_of_hood: 0, heard_the_name: 0, apples: 0}
    every:
      - {time: 500ms, effects: [{if: 'me.speed > 2 and not on(me, grass)', effects: ['noise(step, 6)']}]}
      - {time: 1min, effects: [me.apples -= 1]}
