# One outcome is drawn each time, by weight, among those whose `if` holds.
format: 1
include: [rules.yaml]
kinds:
  common: {}
  rare_find: {}
  never: {}
  chest:
    stats: {go: 2}
script:
  - at: 0s
    effects:
      - each: chest
        one_of:
          - {weight: 3 * other.go, effects: ['spawn(common, at: other)']}
          - {weight: 2, effects: ['spawn(rare_find, at: other)']}
          - {weight: 100, if: other.go > 2, effects: ['spawn(never, at: other)']}
          - {weight: 0, effects: ['spawn(never, at: other)']}
spawn:
  - {kind: chest, count: 400}
expect:
  - {at: 1s, that: population(common) + population(rare_find) == 400 and population(never) == 0}
  - {at: 1s, that: population(rare_find) > 65 and population(rare_find) < 135}
