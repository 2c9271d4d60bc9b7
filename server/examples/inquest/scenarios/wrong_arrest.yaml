# Left alone, the constable believes the lie. Only the lamplighter knows better, and nobody asks him.
format: 1
include: [../inquest.yaml]
expect:
  - {by: 60s, that: corvin.loot > 0}
  - {at: 180s, as: widow, that: 'is(who(thief), hooded) and not remembers(thief, corvin)'}
  - {at: 180s, as: lamplighter, that: who(thief) == corvin}
  - {by: 240s, that: edda.sentence > 0}
  - {during: [0s, 240s], that: corvin.sentence == 0}
