# The tests of the TypeScript SDK and of the viewer lie in their packages. Each drives the built program.
if(NOT TARGET hearsay_typescript)
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client-sdk/*/test/*.test.js)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/(.+)/test/(.+)\\.test\\.js" "\\1.\\2" name ${script})
  add_test(NAME ${name} COMMAND ${NODE} ${script})
  set_tests_properties(${name} PROPERTIES LABELS system TIMEOUT 600 ENVIRONMENT HEARSAY=$<TARGET_FILE:hearsay>)
endforeach()
