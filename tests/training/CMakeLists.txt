# One program also holds the tests of rays and nets, which share its worlds.
file(GLOB others CONFIGURE_DEPENDS ../steering/*.cpp)
hearsay_tests(training USES training scenario worlds)
target_sources(training_tests PRIVATE ${others})
