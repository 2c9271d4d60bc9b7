# Forty heroes who know only how to walk up and strike bring the warlord down, but not at once.
format: 1
include: [../rules.yaml]
map: {size: [40, 40]}
behaviors:
  zerg:
    attack: {do: attack, target: warlord}
    wait: {do: idle, weight: 0.1}
kinds:
  recruit: {extends: hero, sight: {range: 40, angle: 360, notices: [warlord]}, behavior: zerg}
spawn:
  - {kind: warlord, name: boss, at: [28, 20]}
  - {kind: recruit, count: 40, area: [2, 12, 10, 28], respawn: 5s}
expect:
  - {at: 25s, that: exists(boss)}
  - {by: 2min, that: not exists(boss)}
