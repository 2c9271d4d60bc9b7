# Each feature of the world format, as a change to the control. features.py makes a world of each, at any size.
#
#   with     Other entries that it builds on.
#   effects  The effects of `act`, which each agent does about every two seconds. Its target is someone near.
#   gate     A condition on `target`, which each agent tests at each think on everyone that it remembers.
#   option   One more option for each agent.
#   folk     Changes to the agents' kind.
#   spawn    More spawns. A `share` is a count for each agent. Each is spread over the agents' square.
#   copies   For a section, `count` more definitions that are all as `each`.
#   puppets  How many a host spawns, for each agent. Such a world is served.
#
# Any other key is the world's own. In text, $side is the side of the agents' square in metres.

control:
  format: 1
  map: {size: [$side, $side]}
  stats: {life: {visible: true}}
  actions:
    act: {range: 12, effects: [me.life += 1]}
  behaviors:
    living:
      roam: {do: wander, weight: 0.1}
    acting:
      act: {do: act, target: folk, if: random() < 0.02}
  kinds:
    folk: {speed: 2, stats: {life: 100}, sight: {range: 12, forget: 3s}, behavior: living, secondary: acting}
  spawn: [{kind: folk, share: 1}]

# Maps and crowds.
walls: {map: walls.map}
paths: {with: [walls], option: {do: move, to: 'point(me.x + 30 - 60 * random(), me.y)', weight: 2, timeout: 2s}}
travels: {with: [paths], folk: {travels: {floor: 1, low: 3}}}
avoids: {with: [paths], kinds: {fire: {}}, spawn: [{kind: fire, share: 0.1}], folk: {avoids: {fire: {radius: 2, cost: 20}}}}
mesh: {map: ground.obj}
links:
  with: [paths]
  map: {file: ground.obj, links: [{from: [1, 1, 0], to: [9, 1, 0], type: lift, time: 1s, both_ways: true}]}
sizes: {with: [paths], map: ground.obj, folk: {radius: 0.5, height: 2.5}}
boxes: {with: [blocks, paths], map: ground.obj, kinds: {gate: {size: [2, 0.5, 2]}}}
town_in_a_corner: {map: {size: [4096, 4096]}}
one_wide_body: {kinds: {giant: {radius: 100, speed: 1}}, spawn: [{kind: giant}]}
one_fast_body: {with: [each_within], kinds: {arrow: {speed: 5000}}, spawn: [{kind: arrow}]}
one_far_sight: {with: [synthesis], kinds: {eagle: {sight: {range: 2000}}}, spawn: [{kind: eagle}]}
still_things: {kinds: {rock: {}}, spawn: [{kind: rock, share: 5}]}
many_kinds: {copies: {kinds: {count: 300, each: {extends: folk}}}}
many_stats: {copies: {stats: {count: 100, each: {visible: true}}}}
script: {script: [{at: 1s, effects: [{each: folk, effects: [other.life += 1]}]}]}
portals: {portals: [{area: [0, 0, 2, 2], zone: east, at: [5, 5]}]}

# Stats.
drift: {folk: {drift: {life: -0.1}}}
varying_drift: {folk: {drift: {life: 'if(doing(wander), 1, 2)'}}}
varying_speed: {folk: {speed: 'if(me.life > 100, 2.5, 2)'}}
varying_bounds: {stats: {life: {min: 0, max: me.top}, top: {}}, folk: {stats: {top: 100 + 9 * random()}}}

# Perception and memory.
attention: {with: [still_things], folk: {sight: {attention: {folk: 4, rock: 2}}}}
notices: {with: [still_things], folk: {sight: {notices: [folk], angle: 360}}}
trails: {folk: {sight: {trails: [folk], merge: 1}}}
large_memory: {folk: {sight: {forget: 1min, range: 25, attention: 64}, memory: {sightings: 256, associations: 256}}}
option_sight: {option: {do: wander, if: hour > 1, sight: {range: 20, angle: 360}}}
think_rate: {folk: {think_rate: 20}}
far_think: {folk: {far_think: {beyond: 20, rate: 1}}}
detail: {detail: {}}
detail_near: {with: [detail], folk: {detail: near}}
puppets: {with: [far_think], puppets: 0.02}
synthesis:
  concepts: {seen_to_act: {half_life: 10s}}
  folk: {synthesis: {act: [{if: actor != me, remember: seen_to_act}]}}
  option: {do: idle, if: remembers(seen_to_act) > 2}
synthesis_seen: {with: [synthesis], folk: {synthesis: {seen: [{remember: seen_to_act, about: target}]}}}
adds:
  with: [synthesis]
  effects: [target.life -= 1]
  concepts: {seen_to_act: {adds: true, strength: 0.5}}
  folk: {synthesis: {any: [{if: change(life) < 0, remember: seen_to_act, strength: -change(life)}]}}
noise: {with: [synthesis], actions: {act: {noise: 30}}}
spreads:
  with: [synthesis]
  concepts: {seen_to_act: {spreads: 0.8}}
  behaviors: {living: {gossip: {do: tell, target: folk, cooldown: 1s, consider: [{input: distance(target), range: [20, 0]}]}}}
forget_removed: {with: [despawn_churn], folk: {memory: {forget_removed: true}}}

# Talk and stealth.
tell_concept: {with: [synthesis], effects: ['tell(me, target, seen_to_act)', 'tell(me, target, seen_to_act, about: who(seen_to_act))']}
tell_sightings: {effects: ['tell(me, target, folk)']}
told:
  with: [spreads]
  folk: {told: {seen_to_act: [{if: teller != actor, remember: seen_to_act, strength: offered / 2}]}}
hidden_when: {folk: {hidden_when: distance(other) > me.life / 12}}
gain: {folk: {sight: {gain: 20 / distance(target)}}, gate: awareness(target) < awareness()}
appears_as: {kinds: {hooded: {speed: 2}}, folk: {appears_as: [{if: 'mod(me.life, 4) == 1', kind: hooded}]}}
footsteps:
  with: [synthesis]
  folk: {every: [{time: 500ms, effects: ['noise(act, 6)']}, {time: 2s, effects: [me.life += 1]}]}

# Choosing.
considerations:
  option:
    do: move
    target: folk
    consider:
      - {input: distance(target), range: [20, 0], curve: {type: logistic, power: 2}}
      - {input: target.life, range: [0, 200], curve: {points: [[0, 1], [1, 0.5]]}}
cached_consideration: {option: {do: move, target: folk, consider: [{input: distance(target), range: [20, 0], cache: 1s}]}}
criteria: {folk: {criteria: {strong: target.life > 100}}, option: {do: move, target: strong}}
cached_criterion: {with: [criteria], folk: {criteria: {strong: {if: target.life > 100, cache: 1s}}}}
varying_weight: {option: {do: move, target: folk, weight: target.life / 100}}
timers: {option: {do: move, target: folk, commit: 500ms, timeout: 1s, cooldown: 1s, pace: 0.5}}
replace:
  behaviors: {resting: {rest: {do: idle}}, strolling: {stroll: {do: wander, within: 5}}}
  option: {do: resting}
  folk: {tags: [person], replace: {resting: strolling}}
flee: {option: {do: flee, target: folk, if: distance(target) < 5}}
sleep: {option: {do: sleep, timeout: 1s, cooldown: 1s}}
timed_action:
  actions: {strike: {range: 2, duration: 500ms, cooldown: 1s, if: target.life > 0, effects: [target.life -= 1]}}
  option: {do: strike, target: folk}
external: {actions: {ask: {range: 12, external: true, timeout: 1s}}, option: {do: ask, target: folk}}

# Functions.
arithmetic: {gate: 'clamp(abs(min(target.life, hour)), 0, max(1, me.life)) > 50'}
sees: {gate: sees(target) and knows(target) and last_seen(target) > 1}
observations: {with: [trails], gate: observations(target) > 20}
remembers: {with: [synthesis], gate: 'remembers(seen_to_act, target) > 2'}
remembers_here: {with: [synthesis], gate: 'remembers_here(seen_to_act, 10) > 2'}
count: {gate: count(folk) > 50}
influence: {gate: influence(folk) > 50}
doing: {gate: 'doing(target, sleep) or doing(sleep)'}
held: {with: [take], gate: carrying(mug) and (held(target) or misplaced(target))}
progress: {with: [tasks], gate: progress > 0.9 and open_tasks(dine) < completed(dine)}
ray: {folk: {rays: {fov: 90, offset: 45, count: 9, range: 10}}, option: {do: idle, if: 'ray(folk, 5) < 1 or ray(wall, 5) < 1'}}
exists: {effects: [{if: exists(target) and population(folk) > 0, effects: [me.life += 1]}]}
steering:
  option: {do: steer}
  folk:
    rays: {fov: 150, offset: 75, count: 10, range: 10}
    steering: {net: $examples/arena/prey.net, turn_rate: 270, acceleration: 8, avoid: folk}

# Places.
home: {option: {do: move, to: home, if: distance(home) > 3}}
route: {option: {do: move, to: route}, spawn: [{kind: folk, share: 0.5, route: [[1, 1], [20, 1]]}]}
where: {with: [synthesis], behaviors: {living: {look: {do: move, to: where(seen_to_act)}}}}
likely: {with: [trails], option: {do: move, to: likely(folk)}}
lowest: {option: {do: move, to: lowest(folk)}}
highest: {option: {do: move, to: highest(folk)}}
home_of: {with: [take], behaviors: {living: {bring_back: {do: move, to: home_of(mug), weight: 3}}}}

# Effects.
teleport: {effects: ['teleport(me, me.x + 1 - 2 * random(), me.y)']}
emit: {effects: ['emit(acted, me, target, me.life)']}
remember: {with: [synthesis], effects: ['remember(target, seen_to_act, me)', 'forget(me, seen_to_act)']}
each_within: {effects: [{each: folk, within: 5, around: target, effects: [other.life += 1]}]}
each_within_after_teleport: {effects: ['teleport(me, me.x, me.y)', {each: folk, within: 5, effects: [other.life += 1]}]}
each_of_one:
  kinds: {mayor: {stats: {life: 0}}}
  spawn: [{kind: mayor}]
  effects: [{each: mayor, effects: [other.life += 1]}]
each_owned:
  kinds: {pet: {}}
  effects: [{each: pet, if: other.owner == me, effects: [remove(other)]}, 'spawn(pet, owner: me)']
each_forgets:
  with: [synthesis]
  effects: [{if: random() < 0.05, effects: [{each: folk, effects: ['forget(other, seen_to_act, target)']}]}]

# Combat.
numbers: {gate: 'sqrt(target.life) + pow(2, floor(mod(hour, 3))) > 99'}
geometry: {with: [walls], gate: 'angle_to(target) < 30 and clear(me, target) and distance(target, home) > target.speed + target.facing'}
terrain: {with: [walls], gate: 'on(target, low)'}
self_target: {actions: {mend: {duration: 1s, effects: [target.life += 1]}}, option: {do: mend, target: [folk, me], cooldown: 1s}}
varying_action: {actions: {act: {range: me.life / 9, noise: me.life / 50, while_moving: true}}, folk: {sight: {range: 'min(me.life, 12)'}}}
cone: {effects: [{each: folk, within: 5, angle: 90, effects: [other.life += 1]}]}
push: {effects: ['push(target, 1, from: me)', 'face(target, 90)']}
aim: {actions: {act: {aim: point}}, effects: [{each: folk, within: 3, around: aim, effects: [other.life += 1]}]}
projectiles:
  kinds: {arrow: {radius: 0.1, speed: 20, lifetime: 1s, on_touch: [other.life += 1, remove(me)]}}
  effects: ['spawn(arrow, toward: target, owner: me)']
formation: {option: {do: move, target: folk, to: 'offset(target, -2, 1)'}}
position_query:
  with: [walls]
  option:
    do: move
    target: folk
    cooldown: 2s
    to: {around: me, within: [0, 6], if: 'not clear(candidate, target)', consider: [{input: distance(candidate), range: [8, 0]}]}

# Coming and going.
despawn_churn: {kinds: {spark: {lifetime: 1s}}, effects: [spawn(spark)]}
empty_slots: {kinds: {spark: {lifetime: 50ms}}, spawn: [{kind: spark, share: 5}]}
remove: {kinds: {spark: {every: {time: 1s, effects: [remove(me), 'spawn(spark, at: me)']}}}, spawn: [{kind: spark, share: 1}]}
respawn: {kinds: {mayfly: {extends: folk, lifetime: 1s}}, spawn: [{kind: mayfly, share: 0.3, respawn: 500ms}]}
deaths:
  kinds:
    mortal:
      {extends: folk, stats: {life: 3 * random()}, drift: {life: -1}, dies_when: me.life <= 0, on_death: [spawn(mortal)]}
  spawn: [{kind: mortal, share: 0.3}]
every: {folk: {every: {time: 500ms, effects: [me.life += 1]}}}
attached:
  kinds: {poison: {attached: true, lifetime: 2s, every: {time: 500ms, effects: [target.life -= 1]}}}
  effects: ['spawn(poison, at: target, owner: me)']
attached_aura:
  with: [attached]
  kinds: {poison: {every: {effects: [{each: folk, within: 3, effects: [other.life -= 1]}]}}}
owners:
  kinds: {pet: {extends: folk, lifetime: 1s, secondary: heeling}}
  behaviors: {heeling: {heel: {do: tell, target: folk, if: target == me.owner}}}
  effects: ['spawn(pet, owner: me)']

# Items.
use:
  kinds: {well: {use_time: 500ms, stand_at: [1, 0], on_use: [me.life += 1]}}
  spawn: [{kind: well, share: 0.2}]
  option: {do: use, target: well, cooldown: 1s, consider: [{input: distance(target), range: [100, 0]}]}
known_at_start: {with: [use], kinds: {well: {known: at_start}}}
one_known_at_start: {with: [respawn], kinds: {shrine: {known: at_start}}, spawn: [{kind: shrine}]}
known_common: {with: [use], kinds: {well: {known: common}}, folk: {memory: {common: 64}}}
common_criterion:
  with: [known_common]
  folk: {criteria: {full: 'is(target, well) and target.life > 0'}}
  kinds: {well: {stats: {life: random() - 0.5}}}
  option: {target: full}
common_count: {with: [known_common], behaviors: {living: {marvel: {do: idle, if: count(well) == 1}}}}
common_influence: {with: [known_common], behaviors: {living: {draw_near: {do: move, to: highest(well), weight: 2}}}}
common_likely:
  with: [known_common]
  spawn: [{kind: well, share: 0.5}]  # More than the 512 that count, at either size.
  behaviors: {living: {draw_near: {do: move, to: likely(well), if: random() < 0.02, weight: 2}}}
common_churn: {with: [known_common], kinds: {well: {lifetime: 2s}}, effects: [{if: random() < 0.2, effects: [spawn(well)]}]}
announce: {with: [known_common], kinds: {well: {on_use: [announce(target)]}}}
reveal: {effects: ['reveal(me, target)']}
take:
  kinds: {mug: {portable: true}}
  spawn: [{kind: mug, share: 1}]
  behaviors:
    living:
      grab: {do: take, target: mug, if: not carrying(mug) and not held(target), cooldown: 1s}
      put_down: {do: drop, if: carrying(mug) and random() < 0.1, weight: 4}

# Blockers.
solid:
  kinds: {boulder: {solid: true, radius: 0.8}}
  spawn: [{kind: boulder, share: 0.5}]
blocks:
  kinds: {gate: {stats: {life: 2 * random()}, blocks: me.life > 1, every: {time: 1s, effects: [me.life = 2 * random()]}}}
  spawn: [{kind: gate, share: 0.2}]
  with: [walls]
doors:
  kinds: {door: {stats: {life: 0}, drift: {life: -1}, blocks: me.life <= 0, use_time: 200ms, on_use: [target.life = 1]}}
  spawn: [{kind: door, share: 2}]

# Sequences and outcomes.
sequence:
  actions: {bow: {duration: 200ms, effects: [me.life += 1]}}
  behaviors: {scene: [{do: bow}, {wait: 300ms}, {do: wander, until: random() < 0.3}]}
  option: {do: scene, weight: 2}
one_of:
  actions: {gamble: {duration: 200ms, effects: [{one_of: [{weight: 3, effects: [me.life += 1]}, {weight: 1}]}]}}
  option: {do: gamble, weight: 2}

# Tasks.
tasks:
  tasks:
    dine: {role: folk, duration: 1s, effects: [me.life += 1], then: clear}
    clear: {role: folk, steps: [{duration: 200ms}, {at: sink, duration: 200ms}], then: dine}
  kinds:
    sink: {known: common}
    chair: {}
    table: {tasks: [dine], spots: [{role: folk, at: [1, 0], prop: chair, prop_at: [0.5, 0], prepare: 300ms}]}
  spawn: [{kind: table, share: 0.5}, {kind: sink, share: 0.2}]
  option: {do: work, within: 15}
tasks_nearest: {with: [tasks], option: {pick: nearest, within: 10000}}
tasks_by_target: {with: [tasks], kinds: {table: {known: common}}, option: {target: table}}
tasks_by_target_anywhere:
  with: [tasks_by_target]
  behaviors: {queueing: {job: {do: work, target: table}, wait: {do: idle, weight: 0.1}}}
  kinds: {latecomer: {extends: folk, behavior: queueing}}
  spawn: [{kind: latecomer, share: 0.05}]
tasks_with_each: {with: [tasks, each_within]}
return_tasks: {with: [take], tasks: {tidy: {role: folk, type: return, items: mug}}, option: {do: work, weight: 2}}
common_return_tasks: {with: [return_tasks], kinds: {mug: {known: common}}}
