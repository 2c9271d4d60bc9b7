# A far agent repeats an action as its cooldown ends, whether the cooldown is the action's or the option's.
format: 1
detail: {}
map: {size: [20, 20]}
stats: {blows: {}}
actions:
  swing: {duration: 1s, cooldown: 1s, effects: [me.blows += 1]}
  jab: {effects: [me.blows += 1]}
behaviors:
  swinging: {swing: {do: swing}, rest: {do: idle, weight: 0.1}}
  jabbing: {jab: {do: jab, cooldown: 1s}, rest: {do: idle, weight: 0.1}}
kinds:
  swinger: {stats: {blows: 0}, behavior: swinging}
  jabber: {stats: {blows: 0}, behavior: jabbing}
  near_swinger: {extends: swinger, detail: near}
  near_jabber: {extends: jabber, detail: near}
spawn:
  - {kind: swinger, name: ann, at: [5, 5]}
  - {kind: near_swinger, name: bo, at: [5, 7]}
  - {kind: jabber, name: cy, at: [9, 5]}
  - {kind: near_jabber, name: di, at: [9, 7]}
expect:
  - {at: 40s, that: bo.blows > 15 and abs(ann.blows - bo.blows) <= 2}
  - {at: 40s, that: di.blows > 30 and abs(cy.blows - di.blows) <= 3}
