find_package(Protobuf REQUIRED)
hearsay_tests(store USES store examples LIBRARIES protobuf::libprotobuf)

# The save format's classes are generated without reflection, so saved_fields_test.cpp reads its descriptors from a file.
set(root ${PROJECT_SOURCE_DIR}/proto)
set(descriptors ${CMAKE_CURRENT_BINARY_DIR}/snapshot.descriptors)
file(GLOB protos ${root}/hearsay/save/v1/*.proto)
add_custom_command(OUTPUT ${descriptors}
  COMMAND protobuf::protoc -I${root} --include_imports -o${descriptors} ${root}/hearsay/save/v1/snapshot.proto
  DEPENDS ${protos} VERBATIM)
target_sources(store_tests PRIVATE ${descriptors})
target_compile_definitions(store_tests PRIVATE SNAPSHOT_DESCRIPTORS="${descriptors}")
