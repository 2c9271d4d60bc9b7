hearsay_tests(store USES store worlds)
