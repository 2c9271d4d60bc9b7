# The sentry sees someone on open ground in half a second, and someone in tall grass in ten.
format: 1
include: [../rules.yaml]
map:
  terrain: {grass: g}
  rows: |
    .......ggg..
    .......ggg..
    ............
    ............
spawn:
  - {kind: sentry, name: watcher, at: [1.5, 2]}
  - {kind: hero, name: exposed, at: [8.5, 3]}
  - {kind: hero, name: covered, at: [8.5, 1]}
expect:
  - {at: 1s, as: watcher, that: sees(exposed)}
  - {at: 5s, as: watcher, that: 'abs(awareness(covered) - 0.5) < 0.05 and not knows(covered)'}
  - {by: 10.5s, as: watcher, that: sees(covered)}
