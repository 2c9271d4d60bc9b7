# The actor and the target witness wherever they look. An onlooker needs the actor in sight, and not the target.
format: 1
map: {size: [30, 20]}
concepts: {shot: {half_life: 1s}, loud: {strength: 0.2}}
actions: {shoot: {range: 20}}
kinds:
  person:
    sight: {range: 4, angle: 90, notices: [stone]}
    synthesis: {shoot: [{remember: shot}, {remember: loud, strength: 0.6}]}
  stone: {}
spawn:
  - {kind: person, name: archer, at: [5, 10], facing: 180}
  - {kind: person, name: victim, at: [20, 10], facing: 0}
  - {kind: person, name: by_archer, at: [5, 7], facing: 90}
  - {kind: person, name: by_victim, at: [20, 7], facing: 90}
script:
  - {at: 1s, as: archer, do: shoot, target: victim}
expect:
  - {at: 1s, as: archer, that: 'remembers(shot, archer) == 1 and remembers(loud) == 0.6'}
  - {at: 1s, as: victim, that: 'remembers(shot, archer) == 1 and belief_error(archer) == 0'}
  - {at: 2s, as: by_archer, that: 'abs(remembers(shot, archer) - 0.5) < 0.001 and knows(archer)'}
  - {at: 2s, as: by_victim, that: not remembers(shot)}
  - {at: 1s, as: victim, that: 'remembers_here(shot, 15.1) and not remembers_here(shot, 14.9)'}
