hearsay_tests(space USES space)
