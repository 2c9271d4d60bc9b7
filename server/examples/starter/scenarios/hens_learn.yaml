# A scenario is a world with `expect`. `hearsay test` runs it.
# One hen sees the fox pounce and learns to fear it. The other, behind the wall, does not.
format: 1
include: [../rules.yaml]

map:
  rows: |
    ............
    ............
    ............
    ############
    ............

spawn:
  - {kind: fox, name: reynard, at: [5.5, 1.5]}
  - {kind: hen, name: henrietta, at: [6.5, 1.5], facing: 180}
  - {kind: hen, name: mabel, at: [5.5, 4.5], facing: 270}

expect:
  - {by: 5s, as: henrietta, that: 'remembers(bully, reynard) and doing(escape)'}
  - {during: [0s, 5s], as: mabel, that: 'not remembers(bully, reynard)'}
