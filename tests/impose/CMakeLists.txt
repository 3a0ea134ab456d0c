muster_tests(impose USES impose)
