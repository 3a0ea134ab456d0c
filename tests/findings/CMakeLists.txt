muster_tests(findings USES cli)
