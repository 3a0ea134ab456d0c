function(muster_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  # Base goes first, since the others reuse its precompiled headers.
  list(PREPEND lists "${PROJECT_SOURCE_DIR}/${parent}/base/CMakeLists.txt")
  list(REMOVE_DUPLICATES lists)
  foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

function(muster_precompile target)
  if(MUSTER_QUICK_REBUILD AND target STREQUAL "muster_base")
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <memory> <optional>
      <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> <gmpxx.h>)
  elseif(MUSTER_QUICK_REBUILD)
    target_precompile_headers(${target} REUSE_FROM muster_base)
  endif()
endfunction()

# The sources of a module. Those in its web/ folder are for the web build alone, where each takes the place of
# any that has its name.
function(muster_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  file(GLOB variants RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/web" "web/*.cpp")
  foreach(name IN LISTS variants)
    if(EMSCRIPTEN)
      list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
    else()
      list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/web/${name}")
    endif()
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# muster_module(NAME [USES module...] [APART path...] [PACKAGES pkg-config-name...] [LIBRARIES target...])
# A static library of every source in the folder. Packages and libraries stay private to it. The files and folders
# that stand APART compile as a second unit, so that a program which calls none of them links none of their libraries.
function(muster_module name)
  cmake_parse_arguments(ARG "" "" "USES;APART;PACKAGES;LIBRARIES" ${ARGN})
  muster_sources(sources)
  add_library(muster_${name} STATIC ${sources})
  set_target_properties(muster_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP main)
  foreach(path IN LISTS ARG_APART)
    file(GLOB apart "${path}" "${path}/*.cpp")
    set_source_files_properties(${apart} PROPERTIES UNITY_GROUP apart)
  endforeach()
  if(NOT name STREQUAL "base")
    list(APPEND ARG_USES base)
  endif()
  list(TRANSFORM ARG_USES PREPEND muster_)
  target_link_libraries(muster_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LIBRARIES})
  if(ARG_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET ${ARG_PACKAGES})
    target_link_libraries(muster_${name} PRIVATE PkgConfig::${name}_packages)
  endif()
  muster_precompile(muster_${name})
endfunction()

# muster_tests(NAME [USES module...] [LIBRARIES target...]): one GoogleTest program of every source in the folder.
function(muster_tests name)
  cmake_parse_arguments(ARG "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
  add_executable(${name}_tests ${sources})
  list(TRANSFORM ARG_USES PREPEND muster_)
  target_link_libraries(${name}_tests PRIVATE ${ARG_USES} ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(${name}_tests PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising test code costs more time than it saves.
  target_compile_options(${name}_tests PRIVATE -O0)
  # One level below the build folder, where share_folder() finds the fonts as an installed program would.
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
  gtest_discover_tests(${name}_tests TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# muster_share(FOLDER file...): copies files into a folder of the share folder whenever they change.
function(muster_share folder)
  foreach(file IN LISTS ARGN)
    get_filename_component(name "${file}" NAME)
    configure_file("${file}" "${MUSTER_SHARE}/${folder}/${name}" COPYONLY)
  endforeach()
endfunction()

# muster_share_tree(FOLDER): the same for a whole folder of the repository.
function(muster_share_tree folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/${folder}/*")
  foreach(file IN LISTS files)
    configure_file("${PROJECT_SOURCE_DIR}/${file}" "${MUSTER_SHARE}/${file}" COPYONLY)
  endforeach()
endfunction()

# muster_python_tests(NAME): a test for each *_test.py in the folder, told where the program and its build are.
function(muster_python_tests name)
  # The system's Python comes first, since that is the one that python3-jsonschema serves.
  find_program(MUSTER_PYTHON python3 HINTS /usr/bin REQUIRED)
  file(GLOB scripts CONFIGURE_DEPENDS "*_test.py")
  foreach(script IN LISTS scripts)
    get_filename_component(module "${script}" NAME_WE)
    string(REGEX REPLACE "(.*)_test$" "${name}.\\1" test "${module}")
    add_test(NAME ${test} COMMAND "${MUSTER_PYTHON}" -B -m unittest -v ${module}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_property(TEST ${test} PROPERTY ENVIRONMENT "MUSTER='${CMAKE_BINARY_DIR}/muster'"
                 "MUSTER_BUILD=${CMAKE_BINARY_DIR}" "MUSTER_BUILD_TYPE=${CMAKE_BUILD_TYPE}")
  endforeach()
endfunction()
