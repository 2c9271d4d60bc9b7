hearsay_tests(core USES core)
