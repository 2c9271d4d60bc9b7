# The save format is a library of its own, so that clients need not carry it.
find_package(Protobuf REQUIRED)

set(root ${PROJECT_SOURCE_DIR}/proto)
file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${root} v1/*.proto)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
list(TRANSFORM protos REPLACE "(.+)\\.proto" "${generated}/\\1.pb.cc" OUTPUT_VARIABLE sources)
list(TRANSFORM protos REPLACE "(.+)\\.proto" "${generated}/\\1.pb.h" OUTPUT_VARIABLE headers)
list(TRANSFORM protos PREPEND ${root}/)
file(MAKE_DIRECTORY ${generated})

add_custom_command(OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc -I${root} --cpp_out=lite:${generated} ${protos}
  DEPENDS ${protos} COMMENT "Generating the save format's C++" VERBATIM)

add_library(hearsay_save_proto STATIC ${sources} ${headers})
target_include_directories(hearsay_save_proto SYSTEM PUBLIC ${generated})
target_link_libraries(hearsay_save_proto PUBLIC protobuf::libprotobuf-lite)
hearsay_generated(hearsay_save_proto)

install(FILES ${protos} DESTINATION ${CMAKE_INSTALL_DATADIR}/hearsay/proto/hearsay/save/v1 COMPONENT server)
