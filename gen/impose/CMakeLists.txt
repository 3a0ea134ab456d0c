muster_module(impose USES layout)
