muster_module(doc USES theme)
