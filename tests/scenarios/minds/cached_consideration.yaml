# A consideration with `cache` keeps its value that long, for each target apart.
format: 1
map: {size: [20, 10]}
stats: {mood: {}, worth: {visible: true}}
behaviors:
  life:
    stale: {do: idle, consider: [{input: me.mood, cache: 2s}]}
    fresh: {do: idle, weight: 0.01, consider: [{input: me.mood}]}
  magpie_life:
    covet: {do: idle, target: gem, consider: [{input: target.worth, cache: 2s}]}
kinds:
  monk: {stats: {mood: 0.9}, behavior: life}
  magpie: {sight: {range: 5, angle: 360}, behavior: magpie_life}
  gem: {stats: {worth: 0.5}}
spawn:
  - {kind: monk, name: tuck, at: [2, 2]}
  - {kind: magpie, name: pica, at: [5, 5]}
  - {kind: gem, name: opal, at: [6, 5]}
  - {kind: gem, name: ruby, at: [18, 5], stats: {worth: 0.7}}
script:
  - {at: 500ms, effects: [tuck.mood = 0.4, opal.worth = 1]}
  - {at: 1s, effects: ['teleport(ruby, 4, 5)']}
expect:
  - {during: [800ms, 1.95s], as: tuck, that: score(stale) == 0.9 and score(fresh) < 0.0041}
  - {at: 2.5s, as: tuck, that: score(stale) == 0.4}
  - {at: 900ms, as: pica, that: score(covet) == 0.5}
  - {at: 1.9s, as: pica, that: score(covet) == 0.7}
  - {at: 2.5s, as: pica, that: score(covet) == 1}
