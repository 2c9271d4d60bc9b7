# Wild talk fades by itself, and an arrest closes the case for everyone.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
start_hour: 7
spawn:
  - {kind: constable, name: law, at: [10, 10]}
  - {kind: merchant, name: culprit, at: [14, 10]}
  - {kind: urchin, name: far_off, at: [38, 18]}
script:
  - {at: 0s, effects: ['remember(far_off, thief, culprit)', 'remember(far_off, murderer, culprit)']}
  - {at: 2min, effects: ['remember(law, thief, culprit)']}
expect:
  - {at: 2min, as: far_off, that: 'abs(remembers(murderer) - 0.5) < 0.01 and remembers(thief) > 0.8'}
  - {at: 130s, as: far_off, that: culprit.sentence > 0 and not remembers(thief)}
