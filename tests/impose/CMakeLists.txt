muster_tests(impose USES system impose)
