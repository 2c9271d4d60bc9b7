find_package(yaml-cpp REQUIRED)
hearsay_module(rules USES core LIBRARIES yaml-cpp)
