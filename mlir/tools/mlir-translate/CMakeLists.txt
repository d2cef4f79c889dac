strut_add_tool(mlir-translate
  mlir-translate.cpp
  LINK StrutLLVMLayout StrutTargetCpp ${MLIR_TEST_ARCHIVES} StrutShared
  )
