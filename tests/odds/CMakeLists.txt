muster_tests(odds USES odds system)
