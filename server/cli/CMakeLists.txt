find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)

hearsay_module(cli
  USES examples replay scenario shard space training
  LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json pugixml::pugixml hearsay_bots hearsay_viewer
  APART flags/flag_parser.cpp output/image.cpp)
target_include_directories(hearsay_cli PRIVATE ${PROJECT_SOURCE_DIR}/client-sdk/cpp/shared)
target_compile_definitions(hearsay_cli PRIVATE HEARSAY_VERSION="${PROJECT_VERSION}")
target_compile_options(hearsay_cli PRIVATE -O1) # Nothing here is hot, and its libraries are slow to optimise.

add_executable(hearsay ../main.cpp)
target_link_libraries(hearsay PRIVATE hearsay_cli)
set_target_properties(hearsay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS hearsay COMPONENT server)
