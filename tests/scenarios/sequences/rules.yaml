map: {size: [30, 12]}
stats: {log: , alarm: , go: , life: {visible: true}}
actions:
  # Each appends its digit to `log`.
  one: {duration: 500ms, effects: [me.log = me.log * 10 + 1]}
  two: {duration: 500ms, effects: [me.log = me.log * 10 + 2]}
  three: {duration: 500ms, effects: [me.log = me.log * 10 + 3]}
  poke: {range: 2, duration: 500ms, effects: [me.log = me.log * 10 + 4, target.life -= 1]}
  rare: {cooldown: 4s, effects: [me.log = me.log * 10 + 5]}
behaviors:
  life:
    hide: {do: idle, if: me.alarm, weight: 9}
    play: {do: scene, cooldown: forever, weight: 2}
    rest: {do: idle}
  scene: []
kinds:
  post: {stats: {life: 9}}
  player: {speed: 4, stats: {log: 0, alarm: 0, go: 0}, sight: {range: 30, angle: 360}, behavior: life}
