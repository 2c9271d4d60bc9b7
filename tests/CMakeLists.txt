find_package(GTest REQUIRED)
include(GoogleTest)

add_custom_target(quick_tests) # What the tests labelled `quick` need.

hearsay_add_subdirectories(*)
