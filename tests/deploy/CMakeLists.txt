# Each NAME_test.py checks files of deploy/, or a package, with the programs that will read them.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/(.+)_test\\.py" "\\1" name ${script})
  add_test(NAME deploy.${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest --verbose ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(deploy.${name} PROPERTIES LABELS deploy TIMEOUT 900 SKIP_REGULAR_EXPRESSION "OK \\(skipped="
    ENVIRONMENT "HEARSAY=$<TARGET_FILE:hearsay>;CXX=${CMAKE_CXX_COMPILER};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/system")
endforeach()
