muster_module(check USES game odds)
