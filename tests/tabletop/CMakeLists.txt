find_package(nlohmann_json REQUIRED)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
muster_tests(tabletop USES engine system LIBRARIES nlohmann_json::nlohmann_json PkgConfig::pugixml)
