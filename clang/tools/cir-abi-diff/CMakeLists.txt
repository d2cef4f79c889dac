strut_add_tool(cir-abi-diff
  cir-abi-diff.cpp
  Accepted.cpp
  Bodies.cpp
  Compare.cpp
  Compile.cpp
  Contents.cpp
  Explain.cpp
  Facts.cpp
  Forms.cpp
  Normalize.cpp
  Report.cpp
  Subjects.cpp
  Traits.cpp
  LINK StrutStatic
  DEPENDS clang
  PCH Compile.h
  )
target_compile_definitions(cir-abi-diff PRIVATE
  "STRUT_STOCK_CLANG=\"${LLVM_BIN_DIR}/clang\"")
# The suites start it once for each file, and relocating it would take longer
# than comparing most of them.
target_link_options(cir-abi-diff PRIVATE -no-pie -static-libstdc++ -static-libgcc)
