find_package(nlohmann_json CONFIG REQUIRED)
hearsay_tests(net USES net LIBRARIES hearsay_client nlohmann_json::nlohmann_json)
