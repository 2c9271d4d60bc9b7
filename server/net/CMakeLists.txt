find_package(Boost 1.81 CONFIG REQUIRED)
find_package(cpp-jwt CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(Threads REQUIRED)
hearsay_module(net USES model LIBRARIES hearsay_proto spdlog::spdlog
  APART auth/token.cpp transport/http_client.cpp transport/http_websocket.cpp)
target_include_directories(hearsay_net PRIVATE ${PROJECT_SOURCE_DIR}/client-sdk/cpp/shared)
target_link_libraries(hearsay_net PRIVATE Boost::headers cpp-jwt::cpp-jwt Threads::Threads)
# These are mostly library templates, and take twice as long at -O2.
set_source_files_properties(auth/token.cpp transport/http_client.cpp transport/http_websocket.cpp
  PROPERTIES COMPILE_OPTIONS -O1)
