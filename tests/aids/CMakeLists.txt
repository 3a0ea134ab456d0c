muster_tests(aids USES engine system)
