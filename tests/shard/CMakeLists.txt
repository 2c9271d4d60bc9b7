hearsay_tests(shard USES shard LIBRARIES hearsay_client)
