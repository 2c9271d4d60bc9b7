# A caravan and those who ambush it. Include rules.yaml too: an ambusher is a mob, so heroes can fight it.

stats:
  ahead: {}     # A traveller's place in the formation, in metres from the wagon.
  aside: {}
  reloading: {min: 0}

actions:
  # The aim is fixed as the bow is drawn, so a step aside dodges the arrow.
  shoot:
    aim: point
    range: 14
    duration: 700ms
    effects: ['spawn(arrow, toward: aim, owner: me)', me.reloading = 2.5]
  stab: {range: 1.5, duration: 800ms, effects: [target.life -= me.strength]}
  sweep:
    range: 2
    duration: 1s
    effects:
      - {each: ambusher, within: 2.5, angle: 120, effects: [other.life -= me.strength, 'push(other, 2, from: me)']}
  throw_oil: {aim: point, range: 9, duration: 1s, cooldown: 12s, effects: ['spawn(fire, at: aim, owner: me)']}
  # The worse its own wounds, the slower it works.
  mend: {range: 5, duration: 1 + 2 * (1 - me.life / me.max_life), cooldown: 1s, effects: [target.life += 20]}

behaviors:
  haul:
    roll: {do: move, to: route, if: count(danger) == 0}
    halt: {do: idle, weight: 0.1}
  escort:
    defend: {do: drive_off, target: danger, weight: 4, consider: [near]}
    keep_place: {do: move, target: wagon, to: 'offset(target, me.ahead, me.aside)', weight: 2, consider: [near]}
    wait: {do: idle, weight: 0.1}
  drive_off:
    throw_oil: {do: throw_oil, to: 'offset(target, 1, 0)', if: distance(target) > 5, weight: 2}
    sweep: {do: sweep}
  tend:
    mend: {do: mend, target: [fellow, me], if: target.life < 0.8 * target.max_life, weight: 4,
           consider: [{input: target.life / target.max_life, range: [1.2, 0]}]}
    keep_place: {do: move, target: wagon, to: 'offset(target, me.ahead, me.aside)', consider: [near]}
    wait: {do: idle, weight: 0.01}

  ambush:
    strike: {do: snipe, target: mark, weight: 4, consider: [near]}
    go_home: {do: move, to: home, if: distance(home) > 1}
    lie_in_wait: {do: idle, weight: 0.1}
  snipe:
    shoot: {do: shoot, if: not me.reloading, weight: 3}
    take_cover:
      do: move
      to: {around: me, within: [0, 6], if: 'not clear(candidate, target)', consider: [{input: distance(candidate), range: [8, 0]}]}
      weight: 2
    reload: {do: idle}
  flank:
    get_behind: {do: move, to: 'offset(target, -1.2, 0)', if: distance(target) > 2.2 or doing(get_behind), weight: 2, timeout: 6s, cooldown: 2s}
    stab: {do: stab}

kinds:
  arrow:
    radius: 0.1
    speed: 18
    lifetime: 1s
    on_touch: [{if: 'not is(other, mob)', effects: [other.life -= 12, remove(me)]}]
  fire:
    radius: 1.5
    lifetime: 8s
    every: {time: 500ms, effects: [{each: ambusher, within: 1.5, effects: [other.life -= 5]}]}

  traveller:
    radius: 0.35
    speed: 4
    stats: {max_life: 100, life: me.max_life, strength: 14, ahead: 0, aside: 0, kills: 0}
    dies_when: me.life <= 0
    sight: {range: 12, angle: 360, notices: [traveller, ambusher]}
    criteria:
      danger: is(target, ambusher) and last_seen(target) < 3s
      fellow: is(target, traveller) and sees(target)
  wagon: {extends: traveller, radius: 0.8, speed: 1.5, solid: true, stats: {max_life: 400}, behavior: haul}
  outrider: {extends: traveller, behavior: escort}
  medic: {extends: traveller, stats: {max_life: 70}, behavior: tend}

  ambusher:
    extends: mob
    stats: {max_life: 60, strength: 8, reloading: 0}
    drift: {reloading: -1}
    sight: {range: 14, angle: 360, notices: [traveller, hero, fire]}
    avoids: {fire: {radius: 2.5, cost: 20}}
    criteria:
      mark: ((is(target, traveller) and last_seen(target) < 6s) or is(target, foe)) and distance(target, home) < 20
    behavior: ambush
  archer: {extends: ambusher}
  cutthroat: {extends: ambusher, replace: {snipe: flank}}
