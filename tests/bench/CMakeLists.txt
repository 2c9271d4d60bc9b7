# Each NAME_bench.cpp here has a line hearsay_benchmark(NAME USES modules...). A NAME_bench.py needs none.
find_package(benchmark REQUIRED)
hearsay_benchmark(memory USES sim)

find_package(CLI11 REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
hearsay_benchmark(crowd USES sim LIBRARIES CLI11::CLI11 ${RECAST_LIBRARY} ${DETOUR_LIBRARY} ${DETOUR_CROWD_LIBRARY})
