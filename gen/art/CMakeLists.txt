muster_module(art USES host page PACKAGES libpng libjpeg lcms2)
include("${PROJECT_SOURCE_DIR}/cmake/icons.cmake")
