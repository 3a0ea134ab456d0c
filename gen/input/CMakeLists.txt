find_package(nlohmann_json REQUIRED)
muster_module(input USES host PACKAGES tomlplusplus md4c-html md4c minizip pugixml zlib LIBRARIES nlohmann_json::nlohmann_json)
