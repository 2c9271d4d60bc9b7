# A sentry walks its round, breaks off to fight, and takes the round up again.
format: 1
include: [../rules.yaml]
map: {size: [40, 30]}
spawn:
  - {kind: sentry, name: watch, at: [5, 5], route: [[15, 5], [15, 15], [5, 15], [5, 5]]}
  - {kind: hero, name: prowler, at: [25, 12]}
script:
  - {at: 7s, as: prowler, do: frost, target: watch}
  - {at: 15s, effects: [remove(prowler)]}
expect:
  - {by: 6s, as: watch, that: 'doing(patrol) and distance(point(15, 5)) < 1'}
  - {at: 14s, as: watch, that: doing(club) and prowler.life < 120}
  - {at: 19s, as: watch, that: 'doing(patrol) and distance(route) == distance(point(15, 15))'}
  - {by: 45s, as: watch, that: 'distance(point(5, 15)) < 1'}
