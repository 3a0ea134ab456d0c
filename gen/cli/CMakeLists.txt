find_package(CLI11 REQUIRED)
muster_module(cli USES engine system APART print PACKAGES glib-2.0 LIBRARIES CLI11::CLI11)
# CLI11 is slow to optimise fully, and runs once.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS MUSTER_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

# muster-print is the whole command line. muster answers questions itself, and hands it the rest.
add_executable(muster-print print/main.cpp)
add_executable(muster main.cpp)
foreach(program muster muster-print)
  target_link_libraries(${program} PRIVATE muster_cli)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
endforeach()
add_dependencies(muster muster-print)

muster_share_tree(starter)
