# Summoned imps know their master's foe at once, earn it their kills, and go when it dismisses its own.
format: 1
map:
  rows: |
    ..........#.........
    ..........#.........
    ..........#.........
stats: {life: {}, kills: {}}
concepts: {threat: {}}
actions:
  summon:
    range: 9
    effects:
      - 'spawn(imp, owner: me)'
      - {each: imp, within: 1, if: other.owner == me, effects: ['remember(other, threat, target)']}
  dismiss: {effects: [{each: imp, if: other.owner == me, effects: [remove(other)]}]}
  claw: {effects: [target.life -= 5]}
behaviors:
  serve:
    fight: {do: claw, target: hero, if: 'remembers(threat, target)', weight: 2}
    heel: {do: move, target: warlock, if: target == me.owner and distance(me.owner) > 1.5}
kinds:
  warlock: {stats: {kills: 0}}
  imp: {speed: 4, sight: {range: 9, angle: 360}, behavior: serve}
  hero: {stats: {life: 10}, dies_when: me.life <= 0, on_death: [actor.kills += 1]}
spawn:
  - {kind: warlock, name: rival, at: [8.5, 0.5]}
  - {kind: warlock, name: boss, at: [1.5, 1.5]}
  - {kind: hero, name: knight, at: [7.5, 1.5]}
  - {kind: imp, name: stray, at: [15.5, 1.5]}
script:
  - {at: 1s, as: boss, do: summon, target: knight}
  - {at: 6s, as: boss, effects: [{each: imp, within: 1.7, effects: ['teleport(other, 18, 1)', me.kills += 10]}]}
  - {at: 7s, as: rival, do: dismiss}
  - {at: 8s, as: boss, do: dismiss}
expect:
  - {at: 4s, that: not exists(knight) and boss.kills == 1 and rival.kills == 0}
  - {at: 7s, that: boss.kills == 11 and population(imp) == 2}
  - {at: 8s, that: population(imp) == 1 and exists(stray) and stray.owner != boss and stray.owner != stray.owner}
