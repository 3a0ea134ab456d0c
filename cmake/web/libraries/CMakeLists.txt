# The libraries of the web build, from Debian's source packages, which ../prepare.sh unpacks in SOURCES. Their own
# build systems would probe for minutes and build much that Muster never calls, so config/ holds the answers.
cmake_minimum_required(VERSION 3.22)
project(muster_web_libraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
add_compile_options(-O2 -w)
add_compile_definitions(NDEBUG)
include(helpers.cmake)
gather_licences()

# Numbers and input

include(gmp.cmake)

headers(fmt "${SOURCES}/fmtlib/include/fmt" *.h)
library(fmt "${SOURCES}/fmtlib/src" FILES format.cc)
cmake_package(fmt fmt)

installed_headers(. nlohmann)
cmake_package(nlohmann_json)

installed_headers(. CLI)
cmake_package(CLI11)

installed_headers(. toml++)
library(toml "${CONFIG}/toml" FILES *.cpp PUBLIC -DTOML_HEADER_ONLY=0 PACKAGES tomlplusplus)

headers(. "${SOURCES}/md4c/src" md4c.h md4c-html.h)
library(md4c "${SOURCES}/md4c/src" FILES md4c.c md4c-html.c entity.c PACKAGES md4c md4c-html)

headers(minizip "${SOURCES}/zlib/contrib/minizip" unzip.h ioapi.h)
library(minizip "${SOURCES}/zlib/contrib/minizip" FILES unzip.c ioapi.c DEFINE USE_FILE32API USES z PACKAGES minizip)

headers(. "${SOURCES}/pugixml/src" *.hpp)
library(pugixml "${SOURCES}/pugixml/src" FILES pugixml.cpp DEFINE PUGIXML_NO_XPATH PACKAGES pugixml)

# Text. Of Pango and GLib, only the files that know Unicode are built.

headers(. "${SOURCES}/harfbuzz/src" hb*.h)
library(harfbuzz "${SOURCES}/harfbuzz/src" FILES harfbuzz-subset.cc
  DEFINE HB_NO_MT HB_NO_GETENV HB_NO_OPEN HB_NO_SETLOCALE HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR
  PACKAGES harfbuzz harfbuzz-subset)
target_compile_options(harfbuzz PRIVATE -std=c++17 -fno-exceptions -fno-rtti)

headers(. "${SOURCES}/hyphen" hyphen.h)
library(hyphen "${SOURCES}/hyphen" FILES hyphen.c hnjalloc.c)

headers(. "${SOURCES}/fribidi/lib" fribidi*.h)
installed_headers(. fribidi/fribidi-config.h)
library(fribidi "${SOURCES}/fribidi/lib" FILES fribidi*.c EXCEPT "char-sets|deprecated"
  DEFINE STDC_HEADERS HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE PACKAGES fribidi)

headers(datrie "${SOURCES}/libdatrie/datrie" *.h)
library(datrie "${SOURCES}/libdatrie/datrie" FILES *.c)

headers(thai "${SOURCES}/libthai/include/thai" *.h)
library(thai "${SOURCES}/libthai/src" FILES thbrk/*.c thctype/*.c thwchar/*.c
  DEFINE DICTIONARY="/usr/share/libthai/thbrk.tri")

set(glib "${SOURCES}/glib2.0")
headers(. "${glib}/glib" glib.h glib-object.h)
headers(glib "${glib}/glib" g*.h)
headers(glib/deprecated "${glib}/glib/deprecated" *.h)
headers(gobject "${glib}/gobject" *.h)
installed_headers(gobject glib-2.0/gobject/glib-enumtypes.h)
installed_headers(. glibconfig.h)
library(glib "${glib}/glib" FILES gchecksum.c ghash.c grefcount.c gstrfuncs.c gunibreak.c guniprop.c gutf8.c
  DEFINE GLIB_COMPILATION G_DISABLE_ASSERT G_DISABLE_CHECKS INCLUDE "${glib}" "${glib}/glib"
  PACKAGES glib-2.0)
target_sources(glib PRIVATE "${CONFIG}/glib/runtime.c")

headers(pango "${SOURCES}/pango1.0/pango" pango*.h)
installed_headers(pango pango-1.0/pango/pango-enum-types.h)
installed_headers(pango pango-1.0/pango/pango-features.h)
library(pango "${SOURCES}/pango1.0/pango" FILES break.c pango-bidi-type.c pango-emoji.c pango-language.c pango-script.c
  DEFINE PANGO_COMPILATION G_DISABLE_ASSERT G_DISABLE_CHECKS INCLUDE "${SOURCES}/pango1.0" "${STAGE}/include/pango"
  USES glib fribidi thai datrie PACKAGES pango)

# Pictures

headers(. "${SOURCES}/zlib" zlib.h zconf.h)
library(z "${SOURCES}/zlib" FILES *.c EXCEPT gz PACKAGES zlib)

headers(. "${SOURCES}/libpng1.6" png.h pngconf.h)
configure_file("${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt" "${STAGE}/include/pnglibconf.h" COPYONLY)
library(png "${SOURCES}/libpng1.6" FILES png*.c EXCEPT pngtest USES z PACKAGES libpng libpng16)

set(jpeg "${SOURCES}/libjpeg-turbo")
headers(. "${jpeg}" jerror.h jmorecfg.h jpeglib.h)
headers(. "${CONFIG}/jpeg" jconfig.h)
configure_file("${jpeg}/jversion.h.in" "${CMAKE_BINARY_DIR}/jpeg/jversion.h")
library(jpeg "${jpeg}" FILES j*.c EXCEPT "ext|565|jpegtran|jstdhuff|test" INCLUDE "${CMAKE_BINARY_DIR}/jpeg"
  PACKAGES libjpeg)

headers(. "${SOURCES}/lcms2/include" *.h)
library(lcms2 "${SOURCES}/lcms2/src" FILES *.c DEFINE CMS_NO_PTHREADS PUBLIC -DCMS_NO_REGISTER_KEYWORD PACKAGES lcms2)

# Output

headers(. "${SOURCES}/libharu/include" *.h)
# The archive's own calls itself a release candidate, which would show in every PDF.
installed_headers(. hpdf_version.h)
installed_headers(. hpdf_config.h)
library(hpdf "${SOURCES}/libharu/src" FILES *.c)
target_compile_options(hpdf PRIVATE -Wno-implicit-function-declaration -Wno-incompatible-function-pointer-types)

headers(. "${SOURCES}/freetype/include" *)
library(freetype "${SOURCES}/freetype/src"
  FILES base/ftbase.c base/ftbbox.c base/ftbitmap.c base/ftdebug.c base/ftglyph.c base/ftinit.c base/ftmm.c
        base/ftsynth.c base/ftsystem.c cff/cff.c gzip/ftgzip.c psaux/psaux.c pshinter/pshinter.c psnames/psnames.c
        sfnt/sfnt.c smooth/smooth.c truetype/truetype.c
  DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_MODULES_H=<modules.h> USES z PACKAGES freetype2)

headers(. "${SOURCES}/pixman/pixman" pixman.h pixman-version.h)
library(pixman "${SOURCES}/pixman/pixman" FILES pixman*.c EXCEPT "-arm-|-mips-|mmx|sse|vmx|region\\.c"
  DEFINE PACKAGE=pixman PIXMAN_NO_TLS HAVE_BUILTIN_CLZ SIZEOF_LONG=8)

headers(. "${SOURCES}/cairo/src" cairo.h cairo-deprecated.h cairo-ft.h cairo-svg.h)
headers(. "${SOURCES}/cairo" cairo-version.h)
headers(. "${CONFIG}/cairo" cairo-features.h)
library(cairo "${SOURCES}/cairo/src" FILES cairo*.c
  EXCEPT "cogl|directfb|-egl-|-gl-|-glx-|-os2-|-pdf-|-ps-|quartz|script|-tag-|-tee-|-vg-|-wgl-|xcb|xlib|-xml-"
  DEFINE HAVE_CONFIG_H _GNU_SOURCE USES pixman freetype png z PACKAGES cairo cairo-ft cairo-png cairo-svg)
