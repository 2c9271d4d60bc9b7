# Each NAME_test.py drives the built program as a user would. Those listed here also run under sanitizers.
set(quick bad_worlds commands)

# The system's Python, since that is the one that sees Debian's python3-protobuf.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_dependencies(quick_tests hearsay)

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/(.+)_test\\.py" "\\1" name ${script})
  set(label system)
  if(name IN_LIST quick)
    set(label quick)
  endif()
  add_test(NAME system.${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(system.${name} PROPERTIES
    LABELS ${label} TIMEOUT 600 ENVIRONMENT "HEARSAY=$<TARGET_FILE:hearsay>;CXX=${CMAKE_CXX_COMPILER}")
endforeach()
