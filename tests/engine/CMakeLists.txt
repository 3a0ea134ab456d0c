muster_tests(engine USES engine system)
