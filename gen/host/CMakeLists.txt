muster_module(host)
