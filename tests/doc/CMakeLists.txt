muster_tests(doc USES system impose)
