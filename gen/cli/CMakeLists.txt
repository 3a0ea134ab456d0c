find_package(CLI11 REQUIRED)
muster_module(cli USES build LIBRARIES CLI11::CLI11)
set_property(SOURCE arguments.cpp PROPERTY COMPILE_DEFINITIONS MUSTER_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise, and runs once.
set_property(SOURCE arguments.cpp PROPERTY COMPILE_OPTIONS -O0)
set_property(SOURCE arguments.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)

add_executable(muster main.cpp)
target_link_libraries(muster PRIVATE muster_cli)
set_target_properties(muster PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
