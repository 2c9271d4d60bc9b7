map: {size: [60, 30]}
stats:
  hood: {}
  stealth: {}
  keen_eyes: {}
  life: {visible: true}
  rank: {visible: agents}
  ticks: {}
  tocks: {}
concepts:
  thief: {half_life: forever}
  gossip: {half_life: forever, spreads: 0.5}
  hurt_by: {half_life: forever}
  sound: {half_life: forever}
actions:
  steal: {range: 3, noise: 9}
  stab: {range: 3, effects: [target.life -= 1]}
  poison: {range: 3, effects: ['spawn(venom, at: target, owner: me)']}
  grab: {range: 2, effects: [target.life -= 1]}
  creak: {}
behaviors:
  hunt:
    grab: {do: grab, target: culprit, cooldown: 1s}
    wait: {do: idle, weight: 0.1}
kinds:
  box: {}
  torch: {portable: true}
  venom: {attached: true, every: {time: 1s, effects: [target.life -= 1]}}
  hooded: {speed: 1, stats: {life: 7, rank: 3}}
  monk: {speed: 1}
  rogue:
    speed: 3
    stats: {hood: 0, stealth: 0, life: 50}
    hidden_when: me.stealth > other.keen_eyes
    appears_as: [{if: me.hood == 2, kind: monk}, {if: me.hood, kind: hooded}]
  folk:
    speed: 2
    stats: {keen_eyes: 0, life: 100}
    sight: {range: 10, angle: 120}
    criteria:
      culprit: remembers(thief, target)
    synthesis:
      steal: [{remember: thief}]
      stab: [{if: target == me, remember: hurt_by}]
      every: [{remember: hurt_by}]
      creak: [{remember: sound}]
  hunter: {extends: folk, behavior: hunt}
