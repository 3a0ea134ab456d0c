find_package(nlohmann_json REQUIRED)
muster_tests(service USES service LIBRARIES nlohmann_json::nlohmann_json)
