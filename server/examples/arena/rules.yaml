# Nothing here says where to go: `steer` leaves that to the nets. These commands, run in this folder, made them:
#
#   rm wolf.net prey.net
#   hearsay train . --kind wolf --out wolf.net --seed 1 --generations 60
#   hearsay train . --kind prey --out prey.net --seed 1

stats:
  meals: {visible: true}

actions:
  nibble: {range: 1.1, effects: [me.meals += 1, remove(target)]}
  catch: {range: 1.4, cooldown: 3s, if: 'is(target, prey)', effects: [me.meals += 1, remove(target)]}

behaviors:
  prey_life:
    night: {do: sleep, if: hour > 23 or hour < 2, weight: 2}
    graze: {do: steer}
  wolf_life:
    night: {do: sleep, if: hour > 22.5 or hour < 2.5, weight: 2}
    prowl: {do: steer}
  # Eating is instant, so it goes on beside steering. The target may move a little before the bite lands.
  prey_mouth:
    eat: {do: nibble, target: plant, if: distance(target) < 0.8 and sees(target)}
  wolf_mouth:
    eat: {do: catch, target: prey, if: distance(target) < 1.1 and sees(target)}

kinds:
  plant: {radius: 0.2}
  keeper: {tags: [threat], speed: 4, stats: {meals: 0}}
  prey:
    speed: 3
    stats: {meals: 0}
    rays: {fov: 150, offset: 75, count: 10, range: 10}
    steering: {net: prey.net, turn_rate: 270, acceleration: 8, food: plant, avoid: prey, predator: threat}
    sight: {range: 1.2, angle: 360, notices: [plant], forget: 1s}   # Only to find what is under its nose.
    behavior: prey_life
    secondary: prey_mouth
  wolf:
    tags: [threat]
    radius: 0.45
    speed: 2.7
    stats: {meals: 0}
    rays: {fov: 90, offset: 45, count: 9, range: 12}
    steering: {net: wolf.net, turn_rate: 180, acceleration: 5, food: prey, avoid: wolf}
    sight: {range: 1.5, angle: 180, notices: [prey], forget: 1s}
    behavior: wolf_life
    secondary: wolf_mouth
