find_package(nlohmann_json REQUIRED)
muster_module(build USES aids impose output system PACKAGES glib-2.0 LIBRARIES nlohmann_json::nlohmann_json)
