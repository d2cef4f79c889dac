strut_use_projects(llvm mlir clang)
strut_add_lit_suite(Clang)

add_subdirectory(include/clang/CIR/Dialect/IR)
add_subdirectory(include/clang/CIR/Transforms)
add_subdirectory(lib/Basic)
add_subdirectory(lib/AST)
add_subdirectory(lib/Sema)
add_subdirectory(lib/Parse)
add_subdirectory(lib/CIR/Dialect/IR)
add_subdirectory(lib/CIR/Transforms)
add_subdirectory(lib/CIR/Tools)
add_subdirectory(lib/CIR/CodeGen)
add_subdirectory(lib/CIR/Lowering)
add_subdirectory(lib/CIR/FrontendAction)
add_subdirectory(lib/CodeGen)
add_subdirectory(lib/Headers)
add_subdirectory(tools/driver)
add_subdirectory(tools/cir-opt)
add_subdirectory(tools/cir-step)
add_subdirectory(tools/cir-lsp-server)
add_subdirectory(tools/cir-fuzz)
add_subdirectory(tools/cir-translate)
add_subdirectory(tools/cir-abi-diff)

# The tests build this example out of tree. Here it only gets the compile
# commands that clang-tidy and editors need.
add_library(FrameSizeExample OBJECT EXCLUDE_FROM_ALL
  ../examples/frame-size/FrameSize.cpp ../examples/frame-size/PaddingLeaks.cpp
  ../examples/frame-size/main.cpp)
