muster_module(system USES host PACKAGES fontconfig)
add_subdirectory(svg_program)
add_dependencies(muster_system muster-svg)
