muster_tests(layout USES system impose)
