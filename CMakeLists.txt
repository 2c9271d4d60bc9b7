cmake_minimum_required(VERSION 3.25)
project(Hearsay VERSION 0.1.0 DESCRIPTION "A server for NPCs that see, remember and decide" LANGUAGES CXX)

option(HEARSAY_SERVER "Build the server, and not only the C++ SDK" ${PROJECT_IS_TOP_LEVEL})
option(HEARSAY_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HEARSAY_WERROR "Treat compiler warnings as errors" OFF)
set(HEARSAY_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

include(GNUInstallDirs)
include(cmake/modules.cmake)

# Inside a game's build, the SDK takes the game's compiler settings, and adds nothing to what the game installs.
if(NOT HEARSAY_SERVER AND NOT PROJECT_IS_TOP_LEVEL)
  add_subdirectory(proto EXCLUDE_FROM_ALL)
  add_subdirectory(client-sdk/cpp EXCLUDE_FROM_ALL)
  return()
endif()

include(cmake/toolchain.cmake)
if(NOT HEARSAY_SERVER)
  hearsay_add_subdirectories(proto client-sdk/cpp)
  return()
endif()

include(cmake/embed.cmake)
hearsay_add_subdirectories(proto proto/hearsay/save client-sdk/* server/*)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/packaging.cmake)
endif()
if(HEARSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
