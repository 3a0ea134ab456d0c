find_package(CLI11 REQUIRED)
muster_module(cli USES check system LIBRARIES CLI11::CLI11)
set_property(SOURCE arguments.cpp PROPERTY COMPILE_DEFINITIONS MUSTER_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise, and runs once.
set_property(SOURCE arguments.cpp PROPERTY COMPILE_OPTIONS -O0)
set_property(SOURCE arguments.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)

# Two programs share the library: muster, and muster-print for the commands that lay out pages.
set(printing build_command.cpp check_command.cpp printing_here.cpp watcher.cpp)
get_target_property(shared muster_cli SOURCES)
list(JOIN printing "|" pattern)
list(FILTER shared EXCLUDE REGEX "/(${pattern}|printing_elsewhere.cpp)$")
set_property(TARGET muster_cli PROPERTY SOURCES ${shared})

add_executable(muster main.cpp printing_elsewhere.cpp)
target_link_libraries(muster PRIVATE muster_cli)
add_executable(muster-print main.cpp ${printing})
target_link_libraries(muster-print PRIVATE muster_cli muster_build)
add_dependencies(muster muster-print)
set_target_properties(muster muster-print PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

muster_share_tree(starter)
