muster_tests(theme USES theme system)
