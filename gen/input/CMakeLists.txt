muster_module(input PACKAGES tomlplusplus md4c)
