# Each timer of a list keeps its own beat. A noise is heard within its reach, as nobody's.
format: 1
include: [rules.yaml]
kinds:
  clock:
    stats: {ticks: 0, tocks: 0}
    every:
      - {time: 300ms, effects: [me.ticks += 1]}
      - {time: 2s, effects: [me.tocks += 1, 'noise(creak, 3 * me.tocks)']}
spawn:
  - {kind: clock, name: tall, at: [10, 5]}
  - {kind: folk, name: ann, at: [5, 5]}
expect:
  - {at: 3s, as: ann, that: not remembers(sound)}
  - {at: 4.5s, as: ann, that: 'remembers(sound) and not remembers(sound, tall)'}
  - {at: 6.1s, that: tall.ticks == 20 and tall.tocks == 3}
