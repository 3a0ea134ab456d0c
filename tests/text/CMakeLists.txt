muster_tests(text USES text)
