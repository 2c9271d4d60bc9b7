# A round may lead far beyond the leash. The sentry fights out there, is leashed to where it was pulled, and walks on.
format: 1
include: [../rules.yaml]
map: {size: [120, 50]}
spawn:
  - {kind: sentry, name: watch, at: [5, 5], route: [[115, 5], [5, 5]]}
  - {kind: hero, name: puller, at: [68, 15]}
script:
  - {at: 34s, as: puller, do: frost, target: watch}
  - {at: 42s, as: puller, do: move, to: 'point(68, 48)'}
expect:
  - {during: [1s, 34s], as: watch, that: doing(patrol)}
  - {by: 42s, that: puller.life < 120}
  - {by: 50s, that: watch.evading and watch.y > 22}
  - {during: [34s, 80s], that: watch.x > 60 and watch.y < 28}
  - {by: 85s, that: watch.x > 114 and watch.life == 80}
