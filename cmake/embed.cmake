# hearsay_embed(TARGET FUNCTION name FOLDER folder [EXCEPT regex] [DEPENDS files...])
# Builds the folder's files into TARGET by defining `std::span<const EmbeddedFile> hearsay::name()`, sorted by path.
# For a folder that the build itself fills, DEPENDS names the outputs that say it is ready. A missing folder is empty.
function(hearsay_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION;FOLDER;EXCEPT" "DEPENDS")
  cmake_path(ABSOLUTE_PATH arg_FOLDER NORMALIZE)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${arg_FUNCTION}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake)
  if(NOT arg_DEPENDS)
    # The list is a dependency too, so that removing a file is noticed.
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${arg_FOLDER}/*)
    file(CONFIGURE OUTPUT ${source}.list CONTENT "${files}" @ONLY)
    set(arg_DEPENDS ${files} ${source}.list)
  endif()
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${arg_FUNCTION} -DFOLDER=${arg_FOLDER} -DEXCEPT=${arg_EXCEPT}
      -DSOURCE=${source} -P ${script}
    DEPENDS ${arg_DEPENDS} ${script} COMMENT "Embedding ${arg_FUNCTION}" VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
