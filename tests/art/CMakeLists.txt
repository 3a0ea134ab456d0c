pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
muster_tests(art USES system output LIBRARIES PkgConfig::cairo)
