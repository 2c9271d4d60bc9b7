# The village's story, with no script: everyone only follows their rules.
format: 1
include: [../village.yaml]
expect:
  # Sly steals, in sight of Marta. Bram is far away, behind a wall.
  - {by: 10s, that: sly.loot == 1}
  - {by: 10s, as: marta, that: 'remembers(thief, sly) > 0.9'}
  - {during: [0s, 12s], as: bram, that: not remembers(thief) and not knows(sly)}
  # The word reaches him through others, weaker for each telling, and he searches for someone he has never seen.
  - {during: [0s, 80s], as: bram, that: 'remembers(thief, sly) <= 0.8 * 0.8'}
  - {by: 60s, as: bram, that: 'remembers(thief, sly) and doing(go_to_scene) and not knows(sly)'}
  # He recognises Sly, gives chase, and catches him.
  - {by: 70s, as: bram, that: doing(chase) and sees(sly)}
  - {by: 80s, that: sly.sentence > 0 and sly.loot == 0}
