find_package(nlohmann_json REQUIRED)
muster_module(service USES engine system LIBRARIES nlohmann_json::nlohmann_json)
