# One program also holds the tests of rays and nets, which share its worlds.
file(GLOB others CONFIGURE_DEPENDS ../steering/*.cpp)
hearsay_tests(training USES training scenario examples)
target_sources(training_tests PRIVATE ${others})
