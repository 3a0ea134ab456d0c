# Copies the fonts, hyphenation patterns and colour profile that README.md lists, with their licences, from the
# system's packages into the share folder. Add to MUSTER_ASSET_FOLDERS if they are installed somewhere else.
set(MUSTER_ASSET_FOLDERS "/usr/share/fonts;/usr/local/share/fonts;/usr/share/hyphen;/usr/share/scribus/profiles"
    CACHE STRING "Where to look for the fonts, hyphenation patterns and colour profile")

set(installed_assets "")
foreach(folder IN LISTS MUSTER_ASSET_FOLDERS)
  file(GLOB_RECURSE found "${folder}/*")
  list(APPEND installed_assets ${found})
endforeach()

# muster_bundle(FOLDER PACKAGE file...)
function(muster_bundle folder package)
  foreach(name IN LISTS ARGN)
    set(paths ${installed_assets})
    list(FILTER paths INCLUDE REGEX "/${name}$")
    if(NOT paths)
      message(FATAL_ERROR "Cannot find ${name}. Install ${package}, or add its folder to MUSTER_ASSET_FOLDERS.")
    endif()
    list(GET paths -1 path)
    muster_share(${folder} "${path}")
  endforeach()
  if(package MATCHES "^(fonts|hyphen)-" AND EXISTS "/usr/share/doc/${package}/copyright")
    configure_file("/usr/share/doc/${package}/copyright" "${MUSTER_SHARE}/licences/${package}.txt" COPYONLY)
  endif()
endfunction()

muster_bundle(fonts fonts-vollkorn
  Vollkorn-Regular.ttf Vollkorn-Italic.ttf Vollkorn-Bold.ttf Vollkorn-BoldItalic.ttf)
muster_bundle(fonts fonts-roboto-unhinted
  RobotoCondensed-Regular.ttf RobotoCondensed-Italic.ttf RobotoCondensed-Bold.ttf RobotoCondensed-BoldItalic.ttf
  Roboto-Regular.ttf Roboto-Italic.ttf Roboto-Bold.ttf Roboto-BoldItalic.ttf)
muster_bundle(fonts fonts-oldstandard OldStandard-Regular.ttf OldStandard-Italic.ttf OldStandard-Bold.ttf)
muster_bundle(fonts fonts-dejavu-core
  DejaVuSans.ttf DejaVuSans-Bold.ttf DejaVuSansMono.ttf DejaVuSansMono-Bold.ttf)
muster_bundle(hyphenation hyphen-en-us hyph_en_US.dic)
muster_bundle(profiles scribus-data ISOcoated_v2_300_bas.icc)
muster_bundle(licences scribus-data ISOcoated_v2_300_bas.txt)
if(EXISTS "/usr/share/common-licenses/Apache-2.0")
  muster_share(licences "/usr/share/common-licenses/Apache-2.0")
endif()
