hearsay_tests(mesh USES space)
