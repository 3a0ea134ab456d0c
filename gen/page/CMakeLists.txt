muster_module(page)
