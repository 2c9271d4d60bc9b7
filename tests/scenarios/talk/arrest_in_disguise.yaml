# A hunter can act on a disguised target, by the identity that it knows.
format: 1
include: [rules.yaml]
spawn:
  - {kind: hunter, name: ann, at: [5, 5]}
  - {kind: box, name: till, at: [12, 5]}
  - {kind: rogue, name: rob, at: [11, 5], stats: {hood: 1}}
script:
  - {at: 1s, as: rob, do: steal, target: till}
expect:
  - {by: 6s, that: rob.life < 50}
  - {during: [0s, 6s], as: ann, that: not knows(rob)}
