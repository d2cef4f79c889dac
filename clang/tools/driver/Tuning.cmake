# How clang is linked and laid out for speed; see docs/performance.md.

# A program at a fixed address starts without processing relocations, provided
# that its type information does not point into a shared C++ library.
target_link_options(clang PRIVATE -no-pie -static-libstdc++ -static-libgcc)

# Hash tables that take the place of the packages' own.
target_link_libraries(clang PRIVATE StrutFoldingSet StrutStorageUniquer)

# Leave out Z3; see NoSolver.cpp. Its last use is a dump() that nothing calls.
target_link_options(clang PRIVATE
  LINKER:--wrap=_ZN4llvm14CreateZ3SolverEv,--defsym=Z3_model_to_string=0)

# A sanitizer brings its own allocator.
if(STRUT_USE_SANITIZER)
  return()
endif()
target_sources(clang PRIVATE Allocator.cpp)
find_library(STRUT_MIMALLOC mimalloc)
strut_require(${STRUT_MIMALLOC} libmimalloc-dev)
target_link_libraries(clang PRIVATE ${STRUT_MIMALLOC})

option(STRUT_LAYOUT "Lay out clang's code from the stored profile, with BOLT" OFF)
if(NOT STRUT_LAYOUT OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  return()
endif()
strut_require(${LLVM_BIN_DIR}/llvm-bolt bolt-22)
target_link_options(clang PRIVATE LINKER:--emit-relocs,--strip-debug,-z,now)

# This step takes a minute, so it is a target of its own, which rewrites the
# program in place. `ninja clang` alone gives the same compiler, only slower.
set(profile ${CMAKE_CURRENT_SOURCE_DIR}/layout-profile.yaml.xz)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/apply-layout)
set_property(TARGET clang APPEND PROPERTY LINK_DEPENDS ${profile} ${script})
add_custom_command(OUTPUT layout.log DEPENDS clang
  COMMAND ${script} ${LLVM_BIN_DIR}/llvm-bolt $<TARGET_FILE:clang> ${profile}
  COMMENT "Laying out clang from its profile, which takes a minute and 4 GB"
  VERBATIM)
add_custom_target(clang-layout ALL DEPENDS layout.log)
