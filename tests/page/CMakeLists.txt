muster_tests(page USES page)
