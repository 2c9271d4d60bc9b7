# A carter keeps to the road, a fish to the water, and a bird flies straight over both.
format: 1
map:
  terrain: {road: '='}
  rows: |
    ====================
    =..................=
    =.......~~~~.......=
    =.......~..~.......=
    ........~..~........
    ........~~~~........
kinds:
  carter: {speed: 4, travels: {floor: 4, road: 0.5}}
  fish: {speed: 2, travels: {low: 1}}
  bird: {speed: 4, radius: 0.1, travels: {floor: 1, low: 1}}
spawn:
  - {kind: carter, name: carl, at: [0.5, 3.5]}
  - {kind: fish, name: pike, at: [8.5, 3.5]}
  - {kind: bird, name: wren, at: [1.5, 4.5]}
script:
  - {at: 0s, as: carl, do: move, to: 'point(19.5, 3.5)'}
  - {at: 0s, as: pike, do: move, to: 'point(11.5, 3.5)'}
  - {at: 0s, as: wren, do: move, to: 'point(18.5, 4.5)'}
expect:
  - {during: [0s, 8s], that: 'on(carl, road) and on(pike, low) and abs(wren.y - 4.5) < 0.6'}
  - {at: 8s, that: carl.x > 19 and carl.y > 3 and pike.x > 11.2 and wren.x > 18}
  - {at: 0s, that: 'on(point(9, 2.5), low) and not on(point(5, 2.5), road)'}
