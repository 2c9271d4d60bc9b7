# Adds each folder that matches a pattern and has a CMakeLists.txt.
function(hearsay_add_subdirectories)
  foreach(pattern IN LISTS ARGN)
    file(GLOB lists CONFIGURE_DEPENDS ${pattern}/CMakeLists.txt)
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endfunction()

# Compiles a target's files as one unit, which is several times quicker to build and to lint. Highway kernels include
# themselves once per instruction set, so they stay apart, as does whatever `apart` lists.
function(hearsay_unity target apart)
  get_target_property(kernels ${target} SOURCES)
  list(FILTER kernels INCLUDE REGEX "_kernels\\.cpp$")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_source_files_properties(${kernels} ${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# For what protoc generates. It is not ours to mend, and sanitizers make it four times as slow to compile. The fuzzer
# and ThreadSanitizer still need to see into it.
function(hearsay_generated target)
  target_compile_options(${target} PRIVATE -O1 -w)
  if(HEARSAY_SANITIZE STREQUAL "address,undefined")
    target_compile_options(${target} PRIVATE -fno-sanitize=all)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# hearsay_module(NAME [USES modules...] [LIBRARIES targets...] [APART files...])
# Makes the library hearsay_NAME from this folder. It may include only from USES, and from what those use.
function(hearsay_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;APART")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
  set(target hearsay_${name})
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/includes.checked)
  set(check ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DSERVER=${PROJECT_SOURCE_DIR}/server -DMODULE=${name} -DSTAMP=${stamp} -P ${check}
    DEPENDS ${sources} ${check} CMakeLists.txt DEPFILE ${stamp}.d
    COMMENT "Checking what ${name} includes" VERBATIM)
  add_library(${target} STATIC ${sources} ${stamp})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX OPTIMIZE_DEPENDENCIES ON)
  list(TRANSFORM arg_USES PREPEND hearsay_)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/server)
  target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_LIBRARIES})
  hearsay_unity(${target} "${arg_APART}")
endfunction()

# hearsay_tests(NAME [USES modules...] [LIBRARIES targets...] [APART files...] [LABEL label])
# Makes the GoogleTest program NAME_tests from this folder. The label `quick`, the default, also runs under sanitizers.
function(hearsay_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "USES;LIBRARIES;APART")
  if(NOT arg_LABEL)
    set(arg_LABEL quick)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  set(target ${name}_tests)
  list(TRANSFORM arg_USES PREPEND hearsay_)
  add_executable(${target} ${sources})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE ${arg_USES} ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_compile_options(${target} PRIVATE -O0) # Tests take longer to optimise than to run.
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  hearsay_unity(${target} "${arg_APART}")
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    PROPERTIES LABELS ${arg_LABEL} TIMEOUT 300)
  if(arg_LABEL STREQUAL quick)
    add_dependencies(quick_tests ${target})
  endif()
endfunction()

# hearsay_benchmark(NAME [USES modules...] [LIBRARIES targets...])
# Makes the program NAME_bench from NAME_bench.cpp. `./dev bench NAME` builds and runs it.
function(hearsay_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  list(TRANSFORM arg_USES PREPEND hearsay_)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${name}_bench.cpp)
  target_include_directories(${name}_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_bench PRIVATE ${arg_USES} ${arg_LIBRARIES})
endfunction()
