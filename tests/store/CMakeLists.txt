hearsay_tests(store USES store examples)
