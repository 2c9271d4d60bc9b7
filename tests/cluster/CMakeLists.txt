hearsay_tests(cluster USES cluster scenario)
