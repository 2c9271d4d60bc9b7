# One program holds the tests of every module from perception up to scenario, since they all start from a running world.
file(GLOB others CONFIGURE_DEPENDS
  ../perception/*.cpp ../memory/*.cpp ../mind/*.cpp ../motion/*.cpp ../actions/*.cpp ../scenario/*.cpp)
hearsay_tests(sim USES scenario)
target_sources(sim_tests PRIVATE ${others})
