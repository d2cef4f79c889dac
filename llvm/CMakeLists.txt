strut_use_projects(llvm)
strut_add_lit_suite(LLVM)

add_subdirectory(lib/IR)
add_subdirectory(lib/Transforms/LogicalPointer)
add_subdirectory(lib/Target/GenX)
add_subdirectory(tools/opt)
add_subdirectory(unittests)
