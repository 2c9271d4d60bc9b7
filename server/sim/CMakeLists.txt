find_package(TBB REQUIRED)
hearsay_module(sim USES perception mind motion actions steering LIBRARIES TBB::tbb APART scheduling/job_system.cpp)
