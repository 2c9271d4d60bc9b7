# With a rabbit in plain sight 15 m off, a wolf runs it down and eats it. A nine-tails waits until one is close.
format: 1
include: [../rules.yaml]
map: {size: [200, 40]}
spawn:
  - {kind: wolf, name: grey, at: [30, 20], stats: {hunger: 1}}
  - {kind: rabbit, name: bun, at: [45, 20]}
  - {kind: nine_tails, name: ember, at: [150, 20], stats: {hunger: 1}}
  - {kind: rabbit, name: hazel, at: [165, 20]}
script:
  - {at: 0s, as: hazel, do: move, to: 'point(153, 20)'}
expect:
  - {at: 1s, as: grey, that: doing(kill)}
  - {by: 20s, that: not exists(bun) and grey.hunger < 0.1}
  - {at: 1s, as: ember, that: doing(lurk) and sees(hazel)}
  - {by: 8s, that: not exists(hazel)}
