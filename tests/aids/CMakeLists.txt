muster_tests(aids USES build)
