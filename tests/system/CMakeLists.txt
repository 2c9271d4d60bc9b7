# Each NAME_test.py drives the built program as a user would. Those listed here also run under sanitizers.
set(quick bad_worlds commands)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_dependencies(quick_tests hearsay)

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/(.+)_test\\.py" "\\1" name ${script})
  set(label system)
  if(name IN_LIST quick)
    set(label quick)
  endif()
  add_test(NAME system.${name} COMMAND Python3::Interpreter -B -m unittest ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(system.${name} PROPERTIES
    LABELS ${label} TIMEOUT 600 ENVIRONMENT HEARSAY=$<TARGET_FILE:hearsay>)
endforeach()
