# A pedlar is robbed, and reaches the east portal with his pack and the news. With no other zone up, he waits there.
format: 1
include: [../caravan.yaml]
expect:
  - {by: 10s, as: tam, that: 'remembers(thief, sly)'}
  - {by: 40s, as: tam, that: 'me.x > 38 and carrying(pack)'}
  - {at: 60s, that: population(pedlar) == 2}
