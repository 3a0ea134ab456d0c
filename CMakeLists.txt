cmake_minimum_required(VERSION 3.22)
project(muster VERSION 1.1.0 LANGUAGES CXX)

option(MUSTER_WERROR "Treat compiler warnings as errors" OFF)
option(MUSTER_WEB_TESTS "Also test the web build, which ./run studio makes" OFF)
option(MUSTER_QUICK_REBUILD "Compile file by file: slower from clean, quicker after an edit" OFF)

include(cmake/compiler.cmake)
include(cmake/modules.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

# Fonts, layouts and other files that the program reads at run time are gathered here, then installed whole.
set(MUSTER_SHARE "${CMAKE_BINARY_DIR}/share/muster")
set(MUSTER_WEB_FOLDER "${PROJECT_SOURCE_DIR}/build/web" CACHE PATH "Where the web build is laid out")
if(EMSCRIPTEN)
  set(MUSTER_SHARE "${MUSTER_WEB_FOLDER}/share/muster")
endif()

muster_add_subdirectories(gen)
if(EMSCRIPTEN)
  include(cmake/web/program.cmake)
  return()
endif()
include(cmake/install.cmake)

find_package(GTest QUIET)
if(GTest_FOUND)
  enable_testing()
  include(GoogleTest)
  muster_add_subdirectories(tests)
else()
  message(STATUS "GoogleTest is not installed, so the tests are left out")
endif()
