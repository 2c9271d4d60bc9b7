cmake_minimum_required(VERSION 3.25)
project(Hearsay VERSION 0.1.0 LANGUAGES CXX)

option(HEARSAY_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HEARSAY_WERROR "Treat compiler warnings as errors" OFF)
set(HEARSAY_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/modules.cmake)
include(cmake/embed.cmake)

hearsay_add_subdirectories(proto proto/hearsay/save client-sdk/* server/*)
if(HEARSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
