# Copies the fonts, hyphenation patterns and colour profile that README.md lists, with their licences, from the
# system's packages into the share folder. Add to MUSTER_ASSET_FOLDERS if they are installed somewhere else.
set(MUSTER_ASSET_FOLDERS "/usr/share/fonts;/usr/local/share/fonts;/usr/share/hyphen;/usr/share/scribus/profiles"
    CACHE STRING "Where to look for the fonts, hyphenation patterns and colour profile")

set(installed_assets "")
foreach(folder IN LISTS MUSTER_ASSET_FOLDERS)
  file(GLOB_RECURSE found "${folder}/*")
  list(APPEND installed_assets ${found})
endforeach()

function(muster_find_asset result package name)
  set(paths ${installed_assets})
  list(FILTER paths INCLUDE REGEX "/${name}$")
  if(NOT paths)
    message(FATAL_ERROR "Cannot find ${name}. Install ${package}, or add its folder to MUSTER_ASSET_FOLDERS.")
  endif()
  list(GET paths -1 path)
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

function(muster_bundle_licence package name)
  if(EXISTS "/usr/share/doc/${package}/copyright")
    configure_file("/usr/share/doc/${package}/copyright" "${MUSTER_SHARE}/licences/${name}.txt" COPYONLY)
  endif()
endfunction()

# muster_bundle(FOLDER PACKAGE file...)
function(muster_bundle folder package)
  foreach(name IN LISTS ARGN)
    muster_find_asset(path ${package} ${name})
    muster_share(${folder} "${path}")
  endforeach()
  if(package MATCHES "^fonts-")
    muster_bundle_licence(${package} ${package})
  endif()
endfunction()

# Patterns name their encoding on their first line, and the engine takes only UTF-8.
function(muster_bundle_patterns language package name)
  muster_find_asset(path ${package} ${name})
  file(STRINGS "${path}" encoding LIMIT_COUNT 1)
  execute_process(COMMAND iconv -f ${encoding} -t UTF-8 "${path}" COMMAND sed "1s/.*/UTF-8/"
    OUTPUT_FILE "${CMAKE_CURRENT_BINARY_DIR}/${language}.dic" COMMAND_ERROR_IS_FATAL ANY)
  file(COPY "${CMAKE_CURRENT_BINARY_DIR}/${language}.dic" DESTINATION "${MUSTER_SHARE}/hyphenation")
endfunction()

muster_bundle(fonts fonts-vollkorn
  Vollkorn-Regular.ttf Vollkorn-Italic.ttf Vollkorn-Bold.ttf Vollkorn-BoldItalic.ttf)
muster_bundle(fonts fonts-roboto-unhinted
  RobotoCondensed-Regular.ttf RobotoCondensed-Italic.ttf RobotoCondensed-Bold.ttf RobotoCondensed-BoldItalic.ttf
  Roboto-Regular.ttf Roboto-Italic.ttf Roboto-Bold.ttf Roboto-BoldItalic.ttf)
muster_bundle(fonts fonts-oldstandard OldStandard-Regular.ttf OldStandard-Italic.ttf OldStandard-Bold.ttf)
muster_bundle(fonts fonts-dejavu-core
  DejaVuSans.ttf DejaVuSans-Bold.ttf DejaVuSansMono.ttf DejaVuSansMono-Bold.ttf)
muster_bundle_patterns(en hyphen-en-us hyph_en_US.dic)
muster_bundle_patterns(de hyphen-de hyph_de_DE.dic)
muster_bundle_patterns(es hyphen-es hyph_es_ES.dic)
muster_bundle_patterns(fr hyphen-fr hyph_fr.dic)
muster_bundle_patterns(it hyphen-it hyph_it_IT.dic)
muster_bundle_licence(hyphen-en-us hyphen-en-us)
# The other four come from one source, and have one copyright file.
muster_bundle_licence(hyphen-de hyphen-de-es-fr-it)
muster_bundle(profiles scribus-data ISOcoated_v2_300_bas.icc)
muster_bundle(licences scribus-data ISOcoated_v2_300_bas.txt)
foreach(licence Apache-2.0 LGPL-2.1 LGPL-3 GPL-3)
  if(EXISTS "/usr/share/common-licenses/${licence}")
    muster_share(licences "/usr/share/common-licenses/${licence}")
  endif()
endforeach()
