pkg_check_modules(pictures REQUIRED IMPORTED_TARGET cairo libpng libjpeg)
muster_tests(art USES system impose output LIBRARIES PkgConfig::pictures)
