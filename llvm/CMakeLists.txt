strut_use_projects(llvm)
strut_add_lit_suite(LLVM)
