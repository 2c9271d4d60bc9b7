# The guard never saw the bedroom. He goes upstairs because the rumour holds the storey that it happened on.
format: 1
include: [../manor.yaml]
expect:
  - {by: 20s, as: ada, that: 'remembers(thief, fitch)'}
  - {during: [0s, 20s], as: cook, that: not remembers(thief)}
  - {during: [0s, 15s], that: hob.z == 0}
  - {by: 45s, as: hob, that: 'remembers(thief, fitch) and ada.z == 0'}
  - {by: 70s, that: fitch.sentence > 0 and hob.z == 3}
  - {at: 100s, as: hob, that: distance(home) < 2 and me.z == 0}
