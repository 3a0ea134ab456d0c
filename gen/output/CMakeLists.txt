find_library(HARU_LIBRARY hpdf REQUIRED)
find_package(nlohmann_json REQUIRED)
muster_module(output USES art
  PACKAGES cairo cairo-ft freetype2 harfbuzz-subset lcms2 zlib
  LIBRARIES ${HARU_LIBRARY} nlohmann_json::nlohmann_json)
