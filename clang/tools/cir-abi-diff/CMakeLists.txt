strut_add_tool(cir-abi-diff
  cir-abi-diff.cpp
  Compare.cpp
  Compile.cpp
  Explain.cpp
  Forms.cpp
  Report.cpp
  LINK StrutStatic
  DEPENDS clang
  PCH Compile.h
  )
target_compile_definitions(cir-abi-diff PRIVATE
  "STRUT_STOCK_CLANG=\"${LLVM_BIN_DIR}/clang\"")
