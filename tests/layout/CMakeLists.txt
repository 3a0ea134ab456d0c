muster_tests(layout USES impose)
