# The NATS client's own package file asks for a static library that Debian does not ship.
find_library(NATS_CLIENT nats REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
hearsay_module(cluster USES store LIBRARIES ${NATS_CLIENT} nlohmann_json::nlohmann_json spdlog::spdlog)
target_compile_options(hearsay_cluster PRIVATE -O1) # Nothing here is hot.
