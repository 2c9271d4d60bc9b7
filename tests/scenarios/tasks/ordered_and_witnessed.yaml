# `work` can be ordered, of an agent or of a body with no mind, and onlookers witness it when the task is done.
format: 1
map: {size: [20, 10]}
concepts: {diligent: {}}
stats: {done: {}}
tasks:
  forge: {role: smith, steps: [{duration: 1s}, {at: trough, duration: 1s}], effects: [target.done = 1]}
kinds:
  apprentice: {tags: [smith], speed: 4, sight: {range: 20, angle: 360}}
  golem: {tags: [smith], speed: 4}
  master:
    sight: {range: 20, angle: 360}
    synthesis: {work: [{if: 'is(target, anvil)', remember: diligent}]}
  anvil: {stats: {done: 0}, tasks: [forge], spots: [{role: smith, at: [1, 0]}]}
  trough: {}
spawn:
  - {kind: anvil, name: near_anvil, at: [4, 5]}
  - {kind: anvil, name: far_anvil, at: [12, 5]}
  - {kind: trough, at: [9, 7]}
  - {kind: apprentice, name: abe, at: [2, 2]}
  - {kind: golem, name: clay, at: [2, 8]}
  - {kind: master, name: meg, at: [10, 1]}
script:
  - {at: 1s, as: abe, do: work, target: far_anvil}
  - {at: 9s, as: clay, do: work}
expect:
  - {at: 4.5s, as: abe, that: doing(forge) and progress > 0}
  - {at: 4.5s, as: meg, that: 'not remembers(diligent) and doing(abe, work)'}
  - {at: 8s, as: meg, that: 'remembers(diligent, abe) and far_anvil.done and not near_anvil.done'}
  - {at: 9.5s, as: clay, that: doing(forge)}
  - {at: 15s, as: clay, that: near_anvil.done and not doing(work)}
