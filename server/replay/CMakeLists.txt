hearsay_module(replay USES shard store)
