hearsay_tests(rules USES rules)

# The system's Python, since that is the one that sees Debian's python3-jsonschema.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Schema.AcceptsEveryWorldAndRefusesSlips
  COMMAND ${SYSTEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/validate_worlds.py)
