muster_tests(text USES system text)
