muster_tests(maps USES build)
