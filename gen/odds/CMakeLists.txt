muster_module(odds USES lang)
