# In a crowd, attention goes to the nearest through the air, though another is nearer as seen from above.
format: 1
map: {file: decks.obj, up: z}
kinds:
  watcher: {sight: {range: 10, angle: 360, attention: 1}}
  post: {}
spawn:
  - {kind: watcher, name: high, at: [0.5, 2, 42.5]}
  - {kind: post, name: below, at: [-2.5, 2, 40]}
  - {kind: post, name: level, at: [4.2, 2, 42.5]}
  - {kind: post, count: 24, at: [8, 2, 42.5]}
expect:
  - {at: 1s, as: high, that: sees(level) and not knows(below)}
