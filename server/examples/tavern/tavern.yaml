# The tavern. Bandit the raccoon is at the back door, with his eye on a mug. Nell will see him take it; Odo the cook,
# behind the kitchen wall, will not, and is getting thirsty. Or log in, and make off with a mug yourself.
format: 1
include: [rules.yaml]
day_length: 12min
start_hour: 11.5

# The furniture and the mugs are objects on the map: open it in Tiled to move them.
map: {file: tavern.tmx, solid: {low_layers: [Pond]}}

players: {kind: traveller, area: [20, 26, 26, 29], can: [take, drop]}

spawn:
  # The story's four. A raccoon's den is where he spawns: here, behind the woodpile.
  - {kind: raccoon, name: bandit, at: [36, 2]}
  - {kind: server, name: nell, at: [23, 14.5], facing: 180}
  - {kind: cook, name: odo, at: [6, 12], stats: {thirst: 0.715}}
  - {kind: guest, name: gil, at: [24.5, 14.5], stats: {thirst: 1, hunger: 0}}

  - {kind: cook, at: [9, 21]}
  - {kind: server, count: 3, area: [5, 19, 11, 23]}

  # Each lodger starts on their own bed.
  - {kind: resident, name: agatha, at: [40.5, 11]}
  - {kind: resident, at: [40.5, 16], stats: {hunger: 0.5}}
  - {kind: resident, at: [40.5, 21], stats: {hunger: 0.1}}

  # The guests come from both ends of the road, and not all at once.
  - {kind: guest, count: 4, area: [1, 27, 9, 30], stats: {hunger: 0.9}}
  - {kind: guest, count: 4, area: [37, 27, 45, 30], stats: {hunger: 0.7, thirst: 0.2}}
  - {kind: guest, count: 4, area: [1, 27, 9, 30], stats: {hunger: 0.4, thirst: 0.7}}
  - {kind: guest, count: 4, area: [37, 27, 45, 30], stats: {hunger: 0.2, thirst: 0.5}}
