# An external action that no host answers fails at its timeout. Until then the agent waits, and nobody witnesses it.
format: 1
map: {size: [20, 10]}
concepts: {struck: {}}
actions:
  strike: {external: true, timeout: 1s}
behaviors:
  brawl:
    fight: {do: strike, target: hero, cooldown: 1min}
    rest: {do: idle, weight: 0.1}
kinds:
  ogre: {sight: {range: 5}, think_rate: 20, behavior: brawl}
  hero: {sight: {range: 5}, synthesis: {strike: [{remember: struck}]}}
spawn:
  - {kind: ogre, name: grok, at: [5, 5]}
  - {kind: hero, name: knight, at: [5.8, 5]}
expect:
  - {during: [0s, 0.95s], as: grok, that: doing(fight)}
  - {at: 1.1s, as: grok, that: doing(rest)}
  - {at: 2s, as: knight, that: not remembers(struck)}
