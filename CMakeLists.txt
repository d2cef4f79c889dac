cmake_minimum_required(VERSION 3.25)

# Clang with precompiled headers builds the tree about three times as fast as
# the system compiler, so it is the default where it is installed.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(STRUT_DEFAULT_CXX clang++-22)
  if(STRUT_DEFAULT_CXX)
    set(CMAKE_CXX_COMPILER ${STRUT_DEFAULT_CXX})
  endif()
endif()
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags for Release")

project(Strut VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(StrutPackages)
include(AddStrut)

add_subdirectory(llvm)
add_subdirectory(mlir)
add_subdirectory(clang)

include(StrutLayering)
include(StrutInstall)
include(StrutDebian)
