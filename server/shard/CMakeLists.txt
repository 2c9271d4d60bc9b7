# prometheus-cpp's own package file insists on civetweb and curl, which its core does not use.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)
find_package(TBB CONFIG REQUIRED)
hearsay_module(shard USES cluster net scenario sim store LIBRARIES ${PROMETHEUS_CORE} TBB::tbb)
target_compile_definitions(hearsay_shard PRIVATE HEARSAY_VERSION="${PROJECT_VERSION}")
