# Compiler settings, and the functions that add Strut's libraries, programs,
# generated headers and lit suites.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_compile_options(-Wall -Wextra -Wno-unused-parameter -fno-exceptions
  -fno-semantic-interposition -ffunction-sections -fdata-sections)
if(NOT LLVM_HAS_RTTI)
  add_compile_options(-fno-rtti)
endif()

# The packages' own code has no assertions either way. This turns on Strut's,
# and those of the inline functions that Strut calls.
option(STRUT_ENABLE_ASSERTIONS "Check assertions in every build type" OFF)
if(STRUT_ENABLE_ASSERTIONS)
  add_compile_options(-UNDEBUG)
endif()

set(STRUT_USE_SANITIZER "" CACHE STRING "A value of -fsanitize for Strut's own code")
if(STRUT_USE_SANITIZER)
  add_compile_options(-fsanitize=${STRUT_USE_SANITIZER})
  add_link_options(-fsanitize=${STRUT_USE_SANITIZER})
endif()

add_link_options(-B${LLVM_BIN_DIR} -fuse-ld=lld LINKER:--gc-sections,--as-needed)
include_directories(SYSTEM ${LLVM_INCLUDE_DIR})

find_program(STRUT_CCACHE ccache)
if(STRUT_CCACHE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # ccache handles precompiled headers only with these settings.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
    CCACHE_SLOPPINESS=pch_defines,time_macros ${STRUT_CCACHE})
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

# Lets the targets of the current directory include the headers of `projects`.
# llvm/ sees itself, mlir/ sees llvm/, and clang/ sees both. CheckLayering.cmake
# does the same for the packages' headers.
macro(strut_use_projects)
  foreach(project ${ARGN})
    include_directories(BEFORE ${PROJECT_SOURCE_DIR}/${project}/include)
    include_directories(SYSTEM ${PROJECT_BINARY_DIR}/${project}/include)
  endforeach()
endmacro()

function(strut_configure_target name)
  cmake_parse_arguments(ARG "" "PCH;PCH_FROM" "LINK;DEPENDS" ${ARGN})
  target_sources(${name} PRIVATE ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
  endif()
  if(ARG_PCH)
    target_precompile_headers(${name} PRIVATE ${ARG_PCH})
  elseif(ARG_PCH_FROM)
    target_precompile_headers(${name} REUSE_FROM ${ARG_PCH_FROM})
  endif()
endfunction()

# strut_add_library(<name> <source>... [LINK <Strut library>...]
#                   [DEPENDS <target>...] [PCH <header> | PCH_FROM <target>])
#
# A library links only other Strut libraries. The program decides whether LLVM
# comes from StrutStatic or StrutShared.
function(strut_add_library name)
  add_library(${name} STATIC)
  strut_configure_target(${name} ${ARGN})
endfunction()

# Adds a program to build/bin. Takes the arguments of strut_add_library.
function(strut_add_tool name)
  add_executable(${name} $<TARGET_OBJECTS:StrutCrashMessage>)
  strut_configure_target(${name} ${ARGN})
endfunction()

# strut_tablegen(<output> <file.td> <mlir-tblgen option>...)
function(strut_tablegen output source)
  get_directory_property(includes INCLUDE_DIRECTORIES)
  list(TRANSFORM includes PREPEND -I)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${output})
  add_custom_command(OUTPUT ${output} DEPENDS ${source} DEPFILE ${output}.d
    COMMAND ${LLVM_BIN_DIR}/mlir-tblgen ${ARGN} ${includes} --write-if-changed
      ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${output} -d ${output}.d
    VERBATIM)
endfunction()

# Makes the current directory's test/ a lit suite, run as build/<project>/test.
function(strut_add_lit_suite suite)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/lit.site.cfg.py.in
    test/lit.site.cfg.py @ONLY)
endfunction()

# Adds a GoogleTest program to build/unittests, for a lit test to run. Takes the
# arguments of strut_add_library.
function(strut_add_unittest name)
  find_package(GTest REQUIRED)
  strut_add_tool(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gtest_main StrutShared)
  # GoogleTest includes cxxabi.h. The package of libc++abi puts one among LLVM's
  # headers, where it would hide that of the C++ library in use.
  find_file(STRUT_CXXABI_HEADER cxxabi.h
    PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
  configure_file(${STRUT_CXXABI_HEADER} cxxabi/cxxabi.h COPYONLY)
  target_include_directories(${name} SYSTEM BEFORE PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/cxxabi)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests)
endfunction()
