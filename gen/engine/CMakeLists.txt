find_package(nlohmann_json REQUIRED)
muster_module(engine USES check aids impose output html tabletop APART print LIBRARIES nlohmann_json::nlohmann_json)
