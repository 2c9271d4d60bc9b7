format: 1
map: {size: [30, 40]}
behaviors:
  errand: {go: {do: move, to: 'point(25, me.y)'}, wait: {do: idle, weight: 0.1}}
  straight: {go: {do: move, to: 'point(25, 10)'}, wait: {do: idle, weight: 0.1}}
kinds:
  fire: {}
  wary: {speed: 3, sight: {range: 15}, avoids: {fire: {radius: 2.5, cost: 20}}, behavior: straight}
  blind: {extends: wary, sight: {range: 0.1}, behavior: errand}
spawn:
  - {kind: fire, name: seen, at: [15, 10]}
  - {kind: fire, name: unseen, at: [15, 30]}
  - {kind: wary, name: ann, at: [5, 10]}
  - {kind: blind, name: bob, at: [5, 30]}
expect:
  - {during: [0s, 9s], that: 'distance(ann, seen) > 2.2'}
  - {by: 4s, that: 'distance(bob, unseen) < 0.3'}
  - {at: 9s, that: ann.x > 24.5}
