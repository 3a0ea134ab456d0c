muster_tests(base USES base)
