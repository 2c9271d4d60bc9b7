# The C# SDK's tests, and the run that holds all three SDKs to the server's view. Exit status 77 is a skip: no .NET.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
set(dotnet ${PROJECT_SOURCE_DIR}/scripts/dotnet.sh)
set(artifacts ${PROJECT_BINARY_DIR}/csharp)

add_executable(follower follower.cpp)
target_link_libraries(follower PRIVATE hearsay_client)
target_compile_options(follower PRIVATE -O0)

add_test(NAME csharp.build
  COMMAND ${dotnet} build ${PROJECT_SOURCE_DIR}/client-sdk/csharp/test --artifacts-path ${artifacts} -m:1 -v:quiet)
add_test(NAME csharp.client COMMAND ${dotnet} ${artifacts}/bin/Hearsay.Tests/debug/Hearsay.Tests.dll)
set(tests csharp.client)
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/(.+)_test\\.py" "sdks.\\1" name ${script})
  add_test(NAME ${name} COMMAND ${SYSTEM_PYTHON} -B ${script})
  list(APPEND tests ${name})
endforeach()

set_tests_properties(csharp.build ${tests} PROPERTIES LABELS system TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT
  "HEARSAY=$<TARGET_FILE:hearsay>;BUILD_FOLDER=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/system")
set_tests_properties(csharp.build PROPERTIES FIXTURES_SETUP csharp)
set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED csharp)
