find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

hearsay_module(space
  USES core
  LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB ${ZSTD_LIBRARY}
  APART tiled/json.cpp)
