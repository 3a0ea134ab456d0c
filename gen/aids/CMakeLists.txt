muster_module(aids USES view doc art)
