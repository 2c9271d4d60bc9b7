# The rules are in a file of their own, so that the world and its scenarios share them.

stats:
  hunger: {min: 0, max: 1}

# What can be remembered. A memory's strength halves every half_life.
concepts:
  bully: {half_life: 1min}

actions:
  peck: {range: 0.8, duration: 1s, effects: [me.hunger = 0, remove(target)]}
  pounce: {range: 1.5, duration: 500ms, cooldown: 10s}

# A consideration turns a number into a score from 0 to 1. A reversed range makes it fall.
considerations:
  near: {input: distance(target), range: [15, 0]}
  hungry: {input: me.hunger}

# At each think an agent scores every option, as weight times considerations, and does the best.
behaviors:
  hen_life:
    # Starts at 5 m but goes on to 9 m, so that a hen on the edge does not flicker between two choices.
    escape: {do: flee, target: threat, if: 'distance(target) < if(doing(escape), 9, 5)', weight: 3, consider: [near]}
    feed: {do: peck, target: grain, consider: [hungry, near]}
    stroll: {do: wander, weight: 0.3}
  fox_life:
    chase: {do: pounce, target: hen, consider: [near], timeout: 10s}
    prowl: {do: wander, weight: 0.1}

kinds:
  grain: {radius: 0.15}
  farmer: {speed: 4}
  hen:
    speed: 2
    stats: {hunger: 0.5}
    drift: {hunger: 0.02}
    sight: {range: 10, angle: 300, forget: 10s}
    # No hen is born afraid. She remembers whoever she sees pounce, and that makes them a threat.
    synthesis:
      pounce: [{remember: bully}]
    criteria:
      threat: remembers(bully, target)
    behavior: hen_life
  fox:
    speed: 4
    sight: {range: 12, notices: [hen]}
    behavior: fox_life
