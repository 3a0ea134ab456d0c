muster_module(layout USES doc text art)
