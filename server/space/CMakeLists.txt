find_package(draco CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(TinyGLTF CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

hearsay_module(space
  USES core
  LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB ${ZSTD_LIBRARY} ${RECAST_LIBRARY}
  APART gltf/container.cpp gltf/draco.cpp tiled/json.cpp)
# libdraco exports an older copy of tinygltf, so the real one must come first.
target_link_libraries(hearsay_space PRIVATE TinyGLTF::TinyGLTF draco::draco fmt::fmt meshoptimizer::meshoptimizer PNG::PNG)
