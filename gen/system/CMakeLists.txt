muster_module(system USES host)
