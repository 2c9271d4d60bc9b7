find_package(GTest REQUIRED)
include(GoogleTest)

hearsay_add_subdirectories(*)
