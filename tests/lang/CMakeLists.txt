muster_tests(lang USES lang)
