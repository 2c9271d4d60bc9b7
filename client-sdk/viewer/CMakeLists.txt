# hearsay_viewer holds the bundled page. A change to the viewer recompiles only the generated file that embeds it.
set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/site.built)
add_library(hearsay_viewer STATIC include/viewer_files.hpp)
target_include_directories(hearsay_viewer PUBLIC include ${PROJECT_SOURCE_DIR}/server)

file(GLOB esbuild CONFIGURE_DEPENDS node_modules/esbuild/package.json)
if(NOT esbuild OR NOT TARGET hearsay_typescript)
  message(NOTICE "The viewer is left out, since its npm packages are missing. scripts/install_npm.sh installs them.")
  file(REMOVE_RECURSE ${site} ${stamp})
  hearsay_embed(hearsay_viewer FUNCTION viewer_files FOLDER ${site})
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* static/* style/*)
get_target_property(sdk_stamp hearsay_typescript STAMP)
add_custom_command(OUTPUT ${stamp}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}
  COMMAND ${NODE} bundle.js ${site}
  COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
  DEPENDS ${sources} bundle.js package-lock.json ${sdk_stamp} hearsay_typescript
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMENT "Bundling the viewer" VERBATIM)
hearsay_embed(hearsay_viewer FUNCTION viewer_files FOLDER ${site} DEPENDS ${stamp})
