# Each NAME_bench.cpp here has a line hearsay_benchmark(NAME USES modules...). A NAME_bench.py needs none.
find_package(benchmark REQUIRED)
hearsay_benchmark(memory USES sim)
