strut_use_projects(llvm mlir)
strut_add_lit_suite(MLIR)

# MLIR's test dialects, passes and translations, which the stock tools include.
file(GLOB MLIR_TEST_ARCHIVES ${LLVM_LIB_DIR}/libMLIR*Test*.a)

add_subdirectory(lib/ABI)
add_subdirectory(lib/Dialect/LLVMIR)
add_subdirectory(lib/Dialect/EmitC)
add_subdirectory(lib/Conversion/FuncToEmitC)
add_subdirectory(lib/Conversion/LLVMToCore)
add_subdirectory(lib/Pass)
add_subdirectory(lib/Support)
add_subdirectory(lib/Target/Cpp)
add_subdirectory(tools/mlir-opt)
add_subdirectory(tools/mlir-translate)
add_subdirectory(unittests)
