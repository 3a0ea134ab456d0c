find_library(HYPHEN_LIBRARY hyphen REQUIRED)
muster_module(text USES page PACKAGES pango harfbuzz fontconfig LIBRARIES ${HYPHEN_LIBRARY})
include("${PROJECT_SOURCE_DIR}/fonts/bundle.cmake")
