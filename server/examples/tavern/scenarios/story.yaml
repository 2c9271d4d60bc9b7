# The tavern's story, with no script: everyone only follows their rules.
format: 1
include: [../tavern.yaml]
expect:
  # Bandit makes off with the pewter mug. Gil, at the bar, jeers without leaving his drink.
  - {by: 14s, as: bandit, that: carrying(mug) and held(pewter_mug)}
  - {by: 15s, as: gil, that: 'remembers(thief, bandit) and bandit.shame > 0 and doing(drink)'}
  # Nell gives chase, takes it out of his paws, and puts it back.
  - {by: 15s, as: nell, that: doing(recover) and doing(give_chase)}
  - {by: 25s, as: nell, that: carrying(mug) and distance(bandit) < 1.1}
  - {by: 35s, that: completed(recover) == 1 and pewter_mug.x == 19.5 and pewter_mug.y == 12}
  # Odo saw nothing. He sets out for where the mug should be, and finds it gone.
  - {by: 18s, as: odo, that: doing(have_a_swig) and not misplaced(pewter_mug) and belief_error(pewter_mug) > 2}
  - {by: 22s, as: odo, that: doing(have_a_swig) and not knows(pewter_mug) and me.x > 11}
  # Meanwhile guests dine, servers clear, and cooks cook.
  - {at: 90s, that: completed(dine) > 5 and completed(clear) > 3 and completed(serve) > 0 and completed(simmer) > 3}
