# Builds dist/, for the viewer and the tests, when the npm packages are installed. CMake never installs them.
find_program(NODE node)
find_program(NPM npm)
file(GLOB compiler CONFIGURE_DEPENDS node_modules/typescript/package.json)
if(NOT NODE OR NOT NPM OR NOT compiler)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS src/*.ts ${PROJECT_SOURCE_DIR}/proto/hearsay/v1/*.proto)
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/dist.built)
add_custom_command(OUTPUT ${stamp}
  COMMAND ${NPM} run --silent --no-update-notifier build
  COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
  DEPENDS ${sources} buf.gen.yaml tsconfig.json package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMENT "Building the TypeScript SDK" VERBATIM)
add_custom_target(hearsay_typescript DEPENDS ${stamp})
set_target_properties(hearsay_typescript PROPERTIES STAMP ${stamp})
