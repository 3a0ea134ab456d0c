muster_tests(maps USES engine system)
