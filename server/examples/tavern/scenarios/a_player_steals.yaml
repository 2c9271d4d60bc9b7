# A player who pockets a mug is mocked and chased like the raccoon. A mug taken unseen opens no task.
format: 1
include: [../rules.yaml]
map:
  rows: |
    ..............................
    ..............................
    ..............................
    ..............................
    ##########################..##
    ..............................
    ..............................
spawn:
  - {kind: mug, name: watched, at: [8, 2]}
  - {kind: traveller, name: bold, at: [8.5, 2]}
  - {kind: guest, name: gil, at: [5, 1], stats: {hunger: 0}}
  - {kind: server, name: nell, at: [3, 2]}
  - {kind: mug, name: hidden, at: [6, 6]}
  - {kind: traveller, name: sly, at: [5.5, 6]}
script:
  - {at: 200ms, as: bold, do: take, target: watched}
  - {at: 200ms, as: sly, do: take, target: hidden}
  - {at: 300ms, as: bold, do: move, to: 'point(18, 2)'}
  - {at: 300ms, as: sly, do: move, to: 'point(1, 6)'}
expect:
  - {by: 2s, that: bold.shame > 0}
  - {by: 8s, as: nell, that: carrying(mug)}
  - {at: 15s, that: watched.x == 8 and completed(recover) == 1}
  - {at: 15s, as: sly, that: carrying(mug) and sly.shame == 0 and open_tasks(recover) == 0}
