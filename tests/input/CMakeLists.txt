muster_tests(input USES input system)
