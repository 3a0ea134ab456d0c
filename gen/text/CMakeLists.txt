find_library(HYPHEN_LIBRARY hyphen REQUIRED)
muster_module(text USES host page PACKAGES pango harfbuzz LIBRARIES ${HYPHEN_LIBRARY})
include("${PROJECT_SOURCE_DIR}/fonts/bundle.cmake")
