# A commitment holds off options of no greater weight for its time, but not a heavier one, and ends if its option is out.
format: 1
map: {size: [10, 10]}
stats: {urge: {}, alarm: {}, able: {}}
behaviors:
  life:
    toil: {do: idle, if: me.able, commit: 4s, consider: [{input: 0.3}]}
    play: {do: wander, if: me.urge}
    panic: {do: sleep, if: me.alarm, weight: 1.1}
kinds:
  serf: {stats: {urge: 0, alarm: 0, able: 1}, behavior: life}
spawn:
  - {kind: serf, name: tempted, at: [2, 2]}
  - {kind: serf, name: alarmed, at: [4, 2]}
  - {kind: serf, name: unable, at: [6, 2]}
script:
  - {at: 1s, effects: [tempted.urge = 1, alarmed.alarm = 1, unable.urge = 1, unable.able = 0]}
expect:
  - {during: [500ms, 3.95s], as: tempted, that: doing(toil)}
  - {at: 4.5s, as: tempted, that: doing(play)}
  - {at: 1.3s, as: alarmed, that: doing(panic)}
  - {at: 1.3s, as: unable, that: doing(play)}
