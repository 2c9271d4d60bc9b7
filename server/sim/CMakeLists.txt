find_package(TBB REQUIRED)
hearsay_module(sim USES senses mind motion actions steering LIBRARIES TBB::tbb APART workers.cpp)
