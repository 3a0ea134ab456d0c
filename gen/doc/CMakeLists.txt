muster_module(doc USES page)
