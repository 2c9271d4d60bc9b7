# What is hidden takes none of an agent's attention.
format: 1
include: [rules.yaml]
kinds:
  narrow: {extends: folk, sight: {attention: 2}}
spawn:
  - {kind: narrow, name: ann, at: [5, 15]}
  - {kind: rogue, count: 25, area: [6, 14, 9, 16], stats: {stealth: 1}}
  - {kind: rogue, name: plain, at: [14, 15]}
expect:
  - {at: 1s, as: ann, that: sees(plain) and count(rogue) == 1}
