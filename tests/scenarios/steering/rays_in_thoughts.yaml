# A rule can read rays. Walls show in them and hide what is behind; water does neither; a sleeper has none.
format: 1
map:
  rows: |
    ............
    ............
    ......#.....
    ............
    ............
    ......~.....
    ............
behaviors:
  wary:
    play_dead: {do: sleep, if: 'ray(wolf, 0) < 9', weight: 2, cooldown: 1min}
    wait: {do: idle}
kinds:
  hare: {rays: {fov: 10, offset: 0, count: 1}, behavior: wary}
  wolf: {radius: 0.5}
spawn:
  - {kind: hare, name: sheltered, at: [1.5, 2.5]}
  - {kind: hare, name: exposed, at: [1.5, 5.5]}
  - {kind: wolf, at: [9.5, 2.5]}
  - {kind: wolf, at: [9.5, 5.5]}
expect:
  - {during: [0s, 2s], as: sheltered, that: 'abs(ray(wall, 0) - 4.5) < 0.01 and ray(wolf, 0) > 10 and not doing(sleep)'}
  - {by: 1s, as: exposed, that: 'doing(sleep) and ray(wolf, 0) > 10'}
  - {at: 2s, as: exposed, that: 'abs(ray(wolf, 0) - 7.5) < 0.01 and ray(wall, 0) > 10'}
