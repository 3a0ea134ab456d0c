muster_module(check USES view APART secret_words.cpp PACKAGES glib-2.0)
