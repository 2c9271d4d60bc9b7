# What is installed beside the program (component `server`) and the C++ SDK (`sdk`), and the Debian packages of both.
set(shared ${CMAKE_INSTALL_DATADIR}/hearsay)
install(DIRECTORY server/examples/ DESTINATION ${shared}/examples COMPONENT extras
  REGEX "/server/examples/(starter|CMakeLists\\.txt|[^/]*\\.[ch]pp)$" EXCLUDE)
install(DIRECTORY schema DESTINATION ${shared} COMPONENT extras)
install(DIRECTORY deploy/monitoring deploy/proxy DESTINATION ${shared} COMPONENT extras)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hearsay COMPONENT extras)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hearsay COMPONENT extras)
install(DIRECTORY client-sdk/cpp/example/ DESTINATION ${shared}/cpp-example COMPONENT sdk)

# Only the package has these, since they name fixed paths.
install(FILES deploy/debian/hearsay.service DESTINATION lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(FILES deploy/debian/hearsay.env DESTINATION /etc/hearsay COMPONENT service EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Hearsay maintainers" CACHE STRING "The Maintainer field of the Debian packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_COMPONENTS_ALL server extras service sdk)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME hearsay)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The server with its viewer, the example worlds, the manual and a systemd unit.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PROGRAM_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/deploy/debian/)

# Generated code works only with the release of protobuf that generated it.
find_package(Protobuf REQUIRED)
string(REGEX MATCH "^[0-9]+\\.[0-9]+" protobuf_release ${Protobuf_VERSION})
set(CPACK_DEBIAN_SDK_PACKAGE_NAME libhearsay-dev)
set(CPACK_DEBIAN_SDK_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_SDK_PACKAGE_DEPENDS
  "libprotobuf-dev (>= ${Protobuf_VERSION}), libprotobuf-dev (<< ${protobuf_release}.999)")
set(CPACK_DEBIAN_SDK_DESCRIPTION "The C++ client library, with its CMake package and the .proto files.")

include(CPack)
foreach(component server extras service)
  cpack_add_component(${component} GROUP program)
endforeach()
