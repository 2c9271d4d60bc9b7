find_package(date CONFIG REQUIRED)
hearsay_module(replay USES shard store)
target_link_libraries(hearsay_replay PRIVATE date::date)
