# The thief hides the mug behind a wall and comes back. The owner sees empty hands, and stops believing that he has it.
format: 1
map:
  rows: |
    ..........#.....
    ..........#.....
    ..........#.....
    ................
kinds:
  owner: {sight: {range: 9, angle: 360}}
  thief: {speed: 5}
  mug: {known: at_start, portable: true}
spawn:
  - {kind: mug, name: cup, at: [5, 1]}
  - {kind: thief, name: sly, at: [5.5, 1]}
  - {kind: owner, name: hugh, at: [2, 1]}
script:
  - {at: 1s, as: sly, do: take, target: cup}
  - {at: 2s, as: sly, do: move, to: 'point(14, 1)'}
  - {at: 5s, as: sly, do: drop}
  - {at: 6s, as: sly, do: move, to: 'point(4, 1)'}
expect:
  - {at: 5.9s, as: hugh, that: held(cup) and not sees(sly)}
  - {at: 10s, as: hugh, that: sees(sly) and not knows(cup)}
