cmake_minimum_required(VERSION 3.25)
project(HearsayExample LANGUAGES CXX)

find_package(Hearsay REQUIRED)
add_executable(stroll stroll.cpp)
target_link_libraries(stroll PRIVATE Hearsay::client)
