strut_add_library(StrutFuncToEmitC
  MultipleResults.cpp
  ResultStructs.cpp
  LINK StrutEmitC
  PCH_FROM StrutLLVMLayout
  )
