strut_add_library(StrutPassReplacement
  PassReplacement.cpp
  PCH_FROM StrutLLVMLayout
  )
