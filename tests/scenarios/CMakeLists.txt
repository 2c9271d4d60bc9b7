# Each folder here is one test, and so is each example world.
add_dependencies(quick_tests hearsay)

file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES ON * ${PROJECT_SOURCE_DIR}/server/examples/*)
foreach(entry IN LISTS entries)
  if(IS_DIRECTORY ${entry})
    cmake_path(GET entry FILENAME name)
    add_test(NAME scenarios.${name} COMMAND hearsay test ${entry} --threads 1)
    set_tests_properties(scenarios.${name} PROPERTIES LABELS quick TIMEOUT 300)
  endif()
endforeach()
