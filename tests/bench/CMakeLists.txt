add_executable(time_edits time_edits.cpp)
target_link_libraries(time_edits PRIVATE muster_engine muster_system)
set_target_properties(time_edits PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
