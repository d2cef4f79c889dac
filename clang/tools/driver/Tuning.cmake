# How clang is linked and laid out for speed; see docs/performance.md.

# A program at a fixed address starts without processing relocations, provided
# that its type information does not point into a shared C++ library.
target_link_options(clang PRIVATE -no-pie -static-libstdc++ -static-libgcc)

# Leave out Z3; see StartUp.cpp. Its last use is a dump() that nothing calls.
target_link_options(clang PRIVATE
  LINKER:--wrap=_ZN4llvm14CreateZ3SolverEv,--defsym=Z3_model_to_string=0)

find_library(STRUT_MIMALLOC mimalloc)
strut_require(${STRUT_MIMALLOC} libmimalloc-dev)
target_link_libraries(clang PRIVATE ${STRUT_MIMALLOC})
