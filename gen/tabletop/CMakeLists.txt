find_package(nlohmann_json REQUIRED)
muster_module(tabletop USES output PACKAGES cairo cairo-ft freetype2 pugixml zlib LIBRARIES nlohmann_json::nlohmann_json)
