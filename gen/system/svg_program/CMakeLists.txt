pkg_check_modules(rsvg REQUIRED IMPORTED_TARGET librsvg-2.0 cairo)
add_executable(muster-svg main.cpp)
target_include_directories(muster-svg PRIVATE "${PROJECT_SOURCE_DIR}/gen")
target_link_libraries(muster-svg PRIVATE PkgConfig::rsvg)
# The sanitizers reserve more memory than a picture is allowed.
target_compile_definitions(muster-svg PRIVATE $<$<CONFIG:Sanitize>:MUSTER_SANITIZED>)
# Beside share/, as it is when installed.
set_target_properties(muster-svg PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/libexec")
install(TARGETS muster-svg DESTINATION libexec)
