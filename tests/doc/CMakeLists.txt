muster_tests(doc USES impose)
