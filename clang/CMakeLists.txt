strut_use_projects(llvm mlir clang)
strut_add_lit_suite(Clang)

add_subdirectory(include/clang/CIR/Dialect/IR)
add_subdirectory(lib/CIR/Dialect/IR)
add_subdirectory(lib/CodeGen)
add_subdirectory(lib/Headers)
add_subdirectory(tools/driver)
add_subdirectory(tools/cir-opt)
