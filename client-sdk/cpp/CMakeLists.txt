find_package(Boost 1.81 CONFIG REQUIRED)
find_package(Protobuf REQUIRED)
find_package(Threads REQUIRED)
include(CMakePackageConfigHelpers)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(hearsay_client STATIC ${sources})
add_library(Hearsay::client ALIAS hearsay_client)
target_compile_features(hearsay_client PUBLIC cxx_std_20)
target_include_directories(hearsay_client PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_include_directories(hearsay_client PRIVATE shared)
# Boost is headers only, so a game that links the installed library does not need it.
target_link_libraries(hearsay_client PUBLIC hearsay_proto PRIVATE Threads::Threads $<BUILD_INTERFACE:Boost::headers>)
set_target_properties(hearsay_client PROPERTIES EXPORT_NAME client POSITION_INDEPENDENT_CODE ON)
# Prediction must round as the server does, whatever flags the game is built with.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT PROJECT_IS_TOP_LEVEL)
  target_compile_options(hearsay_client PRIVATE -fno-fast-math -ffp-contract=off)
endif()
hearsay_unity(hearsay_client src/websocket.cpp)
set_source_files_properties(src/websocket.cpp PROPERTIES COMPILE_OPTIONS -O1)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Hearsay)
configure_file(HearsayConfig.cmake.in HearsayConfig.cmake @ONLY)
write_basic_package_version_file(HearsayConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS hearsay_client EXPORT Hearsay COMPONENT sdk)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT sdk)
install(EXPORT Hearsay NAMESPACE Hearsay:: FILE HearsayTargets.cmake DESTINATION ${package} COMPONENT sdk)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/HearsayConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/HearsayConfigVersion.cmake
  DESTINATION ${package} COMPONENT sdk)
