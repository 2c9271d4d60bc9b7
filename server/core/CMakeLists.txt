find_package(hwy CONFIG REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
hearsay_module(core LIBRARIES Boost::headers hwy::hwy)
# Kernels work eight lanes at a time, so AVX-512 adds nothing; the scalar target serves --no-simd.
target_compile_definitions(hearsay_core PUBLIC HWY_COMPILE_ALL_ATTAINABLE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

find_package(fmt CONFIG REQUIRED)
find_package(utf8cpp CONFIG REQUIRED)
target_link_libraries(hearsay_core PRIVATE fmt::fmt utf8cpp)
