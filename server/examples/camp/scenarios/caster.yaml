# A shaman casts from where it stands, and backs off from one who closes in.
format: 1
include: [../rules.yaml]
map: {size: [50, 30]}
spawn:
  - {kind: shaman, name: hexer, at: [20, 15], facing: 180}
  - {kind: hero, name: fighter, at: [13, 15]}
script:
  - {at: 5s, as: fighter, do: move, to: 'point(18, 15)'}
expect:
  - {at: 5s, as: hexer, that: distance(fighter) > 6 and fighter.life < 110}
  - {by: 7s, as: hexer, that: doing(back_off)}
  - {during: [8s, 12s], as: hexer, that: distance(fighter) > 7 and doing(bolt)}
