pkg_check_modules(pictures REQUIRED IMPORTED_TARGET cairo libpng libjpeg lcms2 zlib)
muster_tests(art USES system engine impose output LIBRARIES PkgConfig::pictures)
