# `change` is after clamping, and each victim's own. `about: target` swaps, and poison is felt as its owner's doing.
format: 1
map: {size: [20, 10]}
stats: {life: {min: 0, max: 50}}
concepts:
  threat: {adds: true, half_life: forever}
  patient: {adds: true, half_life: forever}
  blasts: {adds: true, half_life: forever}
actions:
  heal: {range: 9, effects: [target.life += 30]}
  blast: {range: 9, effects: [{each: ogre, within: 3, around: target, effects: [other.life -= other.x]}]}
  envenom: {range: 9, effects: ['spawn(poison, at: target, owner: me)']}
kinds:
  hero: {stats: {life: 42}}
  poison: {attached: true, lifetime: 2s, every: {time: 1s, effects: [target.life -= 3]}}
  ogre:
    stats: {life: 50}
    sight: {range: 15, angle: 360}
    synthesis:
      any: [{if: target == me and change(life) < 0, remember: threat, strength: -change(life)}]
      heal: [{remember: patient, about: target, strength: change(life)}]
      blast: [{remember: blasts}]
spawn:
  - {kind: hero, name: priest, at: [2, 5]}
  - {kind: hero, name: knight, at: [3, 5]}
  - {kind: ogre, name: grok, at: [6, 5]}
  - {kind: ogre, name: thud, at: [8, 5]}
  - {kind: ogre, name: aloof, at: [14, 5]}
script:
  - {at: 1s, as: priest, do: heal, target: knight}
  - {at: 2s, as: knight, do: blast, target: grok}
  - {at: 3s, as: priest, do: envenom, target: thud}
  - {at: 6s, effects: ['forget(thud, threat, knight)']}
expect:
  - {at: 1s, as: aloof, that: 'remembers(patient, knight) == 8 and not remembers(patient, priest)'}
  - {at: 2s, as: grok, that: 'remembers(threat, knight) == 6 and remembers(blasts) == 1'}
  - {at: 2s, as: thud, that: 'remembers(threat, knight) == 8 and remembers(blasts) == 1'}
  - {at: 5.5s, as: aloof, that: not remembers(threat) and remembers(blasts) == 1}
  - {at: 5.5s, as: thud, that: 'remembers(threat, priest) == 6 and population(poison) == 0'}
  - {at: 6s, as: thud, that: 'remembers(threat, priest) == 6 and not remembers(threat, knight)'}
