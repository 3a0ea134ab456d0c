muster_module(input USES host PACKAGES tomlplusplus md4c-html md4c)
