# `./dev fuzz` links this with libFuzzer. Every other build makes a program that replays the seeds, as a test.
add_executable(fuzzer entry.cpp expression.cpp level.cpp map.cpp messages.cpp targets.cpp world.cpp)
target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fuzzer PRIVATE HEARSAY_FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(fuzzer PRIVATE -O0)
target_link_libraries(fuzzer PRIVATE hearsay_scenario hearsay_proto)
set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
hearsay_unity(fuzzer "")

if(HEARSAY_SANITIZE MATCHES fuzzer)
  # The decoder alone, since the rest of net is sockets, and slow to compile.
  target_sources(fuzzer PRIVATE ../../server/net/wire/command_wire.cpp ../../server/net/transport/framing.cpp)
  target_compile_definitions(fuzzer PRIVATE HEARSAY_LIBFUZZER)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  return()
endif()

target_link_libraries(fuzzer PRIVATE hearsay_net)
add_dependencies(quick_tests fuzzer)
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME fuzz.TheSeedsStillReachPastTheParsers
  COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py --replay --program $<TARGET_FILE:fuzzer>)
set_tests_properties(fuzz.TheSeedsStillReachPastTheParsers PROPERTIES LABELS quick TIMEOUT 300)
