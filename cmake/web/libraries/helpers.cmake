# Everything is gathered here as it will be installed, so that each library finds the others' headers.
set(STAGE "${CMAKE_BINARY_DIR}/stage")
set(CONFIG "${CMAKE_CURRENT_LIST_DIR}/config")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${STAGE}/lib")
include_directories("${STAGE}/include")
install(DIRECTORY "${STAGE}/" DESTINATION .)

# The files that match some patterns, which are relative to FOLDER. Each pattern must match something.
function(matching result folder)
  set(files "")
  foreach(pattern IN LISTS ARGN)
    file(GLOB found "${folder}/${pattern}")
    if(NOT found)
      message(FATAL_ERROR "There is no ${pattern} in ${folder}")
    endif()
    list(APPEND files ${found})
  endforeach()
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# headers(TO FROM pattern...): makes headers public, as <TO/name.h>.
function(headers to from)
  matching(files "${from}" ${ARGN})
  file(COPY ${files} DESTINATION "${STAGE}/include/${to}" FOLLOW_SYMLINK_CHAIN)
endfunction()

# installed_headers(TO NAME): takes a header, or a folder of them, from the installed -dev packages. They are
# for a little-endian machine with 64-bit `long` and pointers, as this target is.
function(installed_headers to name)
  file(GLOB found /usr/include/${name} /usr/lib/*/glib-2.0/include/${name})
  if(NOT found)
    message(FATAL_ERROR "The header ${name} is not installed")
  endif()
  list(GET found 0 first)
  file(COPY "${first}" DESTINATION "${STAGE}/include/${to}")
endfunction()

# library(NAME FOLDER FILES pattern... [EXCEPT regex] [DEFINE macro...] [INCLUDE folder...] [USES name...]
#         [PACKAGES name...] [PUBLIC flag...])
# A static library, and a pkg-config file under each of the names by which Muster's own CMake files ask for it.
function(library name folder)
  cmake_parse_arguments(ARG "" "EXCEPT" "FILES;DEFINE;INCLUDE;USES;PACKAGES;PUBLIC" ${ARGN})
  matching(files "${folder}" ${ARG_FILES})
  if(ARG_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/[^/]*(${ARG_EXCEPT})[^/]*$")
  endif()
  add_library(${name} STATIC ${files})
  target_compile_definitions(${name} PRIVATE ${ARG_DEFINE})
  target_compile_options(${name} PRIVATE ${ARG_PUBLIC})
  target_include_directories(${name} BEFORE PRIVATE "${CONFIG}/${name}" ${ARG_INCLUDE})
  list(TRANSFORM ARG_USES PREPEND -l)
  list(JOIN ARG_USES " " uses)
  list(JOIN ARG_PUBLIC " " flags)
  foreach(package IN LISTS ARG_PACKAGES)
    file(WRITE "${STAGE}/lib/pkgconfig/${package}.pc"
         "Name: ${package}\nDescription: ${name} for the web\nVersion: 0\n"
         "Cflags: -I${CMAKE_INSTALL_PREFIX}/include ${flags}\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name} ${uses}\n")
  endforeach()
endfunction()

# cmake_package(NAME [library]): what find_package(NAME) reads.
function(cmake_package name)
  list(TRANSFORM ARGN REPLACE ".+" "${CMAKE_INSTALL_PREFIX}/lib/lib\\0.a" OUTPUT_VARIABLE archives)
  file(WRITE "${STAGE}/lib/cmake/${name}/${name}Config.cmake"
       "if(NOT TARGET ${name}::${name})\n"
       "  add_library(${name}::${name} INTERFACE IMPORTED)\n"
       "  target_include_directories(${name}::${name} INTERFACE \"${CMAKE_INSTALL_PREFIX}/include\")\n"
       "  target_link_libraries(${name}::${name} INTERFACE \"${archives}\")\n"
       "endif()\n")
endfunction()

# Each library's licence goes wherever the program does.
function(gather_licences)
  file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/sources.txt" packages REGEX "^[a-z]")
  foreach(package IN LISTS packages)
    set(candidates debian/copyright COPYING LICENSE LICENSE.md README)
    list(TRANSFORM candidates PREPEND "${SOURCES}/${package}/")
    foreach(candidate IN LISTS candidates)
      if(EXISTS "${candidate}")
        configure_file("${candidate}" "${STAGE}/licences/${package}.txt" COPYONLY)
        break()
      endif()
    endforeach()
  endforeach()
  file(COPY "${SOURCES}/versions.txt" DESTINATION "${STAGE}/licences")
endfunction()
