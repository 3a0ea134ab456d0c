muster_tests(questions USES base)
add_dependencies(questions_tests muster)
target_compile_definitions(questions_tests PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")
