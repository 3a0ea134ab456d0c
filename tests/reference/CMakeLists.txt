muster_tests(reference USES engine system)
