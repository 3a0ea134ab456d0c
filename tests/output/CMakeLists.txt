find_package(nlohmann_json REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
muster_tests(output USES system impose output LIBRARIES nlohmann_json::nlohmann_json PkgConfig::cairo)
