muster_module(lang)
