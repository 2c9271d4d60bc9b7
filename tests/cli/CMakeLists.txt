hearsay_tests(cli USES cli)
