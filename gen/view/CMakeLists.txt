muster_module(view USES game odds)
