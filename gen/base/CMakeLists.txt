pkg_check_modules(gmp REQUIRED IMPORTED_TARGET GLOBAL gmpxx gmp)
muster_module(base)
target_include_directories(muster_base PUBLIC "${PROJECT_SOURCE_DIR}/gen")
target_link_libraries(muster_base PUBLIC fmt::fmt PkgConfig::gmp Threads::Threads)
