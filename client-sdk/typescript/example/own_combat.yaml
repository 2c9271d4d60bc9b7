# The minds for own_combat.js. Hit points are the game's own, so nothing here deals damage or dies.
format: 1
map: { size: [24, 24] }

stats:
  wounds: { min: 0, max: 1 } # The game sets it, so that a wolf knows how it is faring.

concepts:
  attacker: { half_life: 1min }

actions:
  bite: { external: true, range: 1.5, duration: 400ms, timeout: 5s }
  slash: { external: true, range: 2, noise: 15 }

behaviors:
  pack_life:
    limp_off: { do: flee, target: enemy, if: me.wounds > 0.6, weight: 3, pace: 0.4 }
    fight: { do: bite, target: enemy, weight: 2 }
    rest: { do: idle }

kinds:
  hero: { speed: 4 }
  wolf:
    speed: 5
    stats: { wounds: 0 }
    sight: { range: 15, angle: 360 }
    criteria:
      enemy: remembers(attacker, target)
    synthesis:
      slash: [{ remember: attacker }]
    behavior: pack_life

spawn:
  - { kind: wolf, at: [12, 11] }
  - { kind: wolf, at: [14, 13] }
