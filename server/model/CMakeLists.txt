find_package(fmt CONFIG REQUIRED)
hearsay_module(model USES rules space)
target_link_libraries(hearsay_model PRIVATE fmt::fmt)
