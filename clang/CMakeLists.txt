strut_use_projects(llvm mlir clang)
strut_add_lit_suite(Clang)

add_subdirectory(lib/CodeGen)
add_subdirectory(tools/driver)
