# The rules of three zones: the market (caravan.yaml), the pass and the harbour. Pedlars walk east from each to the next,
# and carry the news with them. `./dev cluster` runs all three.
stats:
  coins: {min: 0}

concepts:
  thief: {half_life: 1h, spreads: 0.9}

actions:
  steal: {range: 1.5, duration: 500ms, cooldown: 2min, effects: [target.coins -= 5, me.coins += 5]}

behaviors:
  peddling:
    load: {do: take, target: loose_pack, if: not carrying(pack), weight: 3}
    gossip: {do: tell, target: listener, if: remembers(thief), weight: 2, timeout: 5s, cooldown: 8s}
    travel: {do: move, to: 'point(39, 10)'}
    wait: {do: idle, weight: 0.1} # At a portal that is shut.
  living:
    gossip: {do: tell, target: listener, if: remembers(thief), weight: 2, timeout: 5s, cooldown: 10s}
    return: {do: move, to: home, if: distance(home) > 6, commit: 3s}
    stroll: {do: wander, weight: 0.5}
  thieving:
    rob: {do: steal, target: pedlar, weight: 2, timeout: 5s}
    lurk: {do: living}

kinds:
  person:
    speed: 1
    stats: {coins: 100}
    sight: {range: 8, angle: 360}
    criteria:
      listener: is(target, local) and sees(target)
    synthesis:
      steal: [{if: actor != me, remember: thief}]
  local: {extends: person, behavior: living}
  rogue: {extends: person, speed: 3, behavior: thieving}
  pedlar:
    extends: person
    speed: 2.5
    criteria:
      loose_pack: is(target, pack) and not held(target)
    behavior: peddling
  pack: {portable: true}
  wayfarer: {speed: 5, stats: {coins: 10}}

players: {kind: wayfarer, at: [20, 12], can: [steal, take, drop]}
