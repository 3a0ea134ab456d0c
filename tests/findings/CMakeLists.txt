muster_tests(findings USES build)
