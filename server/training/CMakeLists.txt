find_package(fmt CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
hearsay_module(training USES sim)
target_link_libraries(hearsay_training PRIVATE fmt::fmt pugixml::pugixml)
