find_package(Protobuf REQUIRED)

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} hearsay/v1/*.proto)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
list(TRANSFORM protos REPLACE "(.+)\\.proto" "${generated}/\\1.pb.cc" OUTPUT_VARIABLE sources)
list(TRANSFORM protos REPLACE "(.+)\\.proto" "${generated}/\\1.pb.h" OUTPUT_VARIABLE headers)
file(MAKE_DIRECTORY ${generated})

# The lite runtime has no reflection, which halves the time to compile and keeps a game's binary small.
add_custom_command(OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc --cpp_out=lite:${generated} ${protos}
  DEPENDS ${protos} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMENT "Generating the protocol's C++" VERBATIM)

add_library(hearsay_proto STATIC ${sources} ${headers})
add_library(Hearsay::proto ALIAS hearsay_proto)
target_include_directories(hearsay_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}> $<INSTALL_INTERFACE:include>)
target_link_libraries(hearsay_proto PUBLIC protobuf::libprotobuf-lite)
hearsay_generated(hearsay_proto)
set_target_properties(hearsay_proto PROPERTIES EXPORT_NAME proto POSITION_INDEPENDENT_CODE ON)

install(TARGETS hearsay_proto EXPORT Hearsay COMPONENT sdk)
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hearsay/v1 COMPONENT sdk)
install(FILES ${protos} DESTINATION ${CMAKE_INSTALL_DATADIR}/hearsay/proto/hearsay/v1 COMPONENT sdk)
