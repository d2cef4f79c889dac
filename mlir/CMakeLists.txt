strut_use_projects(llvm mlir)
strut_add_lit_suite(MLIR)
