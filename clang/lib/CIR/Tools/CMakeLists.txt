strut_add_library(StrutCIRTools
  ToolSupport.cpp
  LINK StrutCIRTransforms StrutLLVMLayout
  PCH_FROM StrutCIR
  )
