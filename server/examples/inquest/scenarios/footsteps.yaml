# The sentry hears someone run behind his back, and goes to look. He does not learn who from the sound.
format: 1
include: [../rules.yaml]
map: {size: [40, 20], terrain: {grass: []}}
spawn:
  - {kind: sentry, name: watcher, at: [20, 10]}
  - {kind: hero, name: runner, at: [16, 2]}
script:
  - {at: 1s, as: runner, do: move, to: 'point(16, 18)'}
expect:
  - {at: 1s, as: watcher, that: not remembers(footsteps)}
  - {by: 4s, as: watcher, that: 'remembers(footsteps) and not remembers(footsteps, runner)'}
  - {by: 5s, as: watcher, that: doing(listen)}
