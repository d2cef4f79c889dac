strut_add_library(StrutCIRTools
  CIRToLLVM.cpp
  ImportLLVM.cpp
  RemoveDeadValues.cpp
  ToolSupport.cpp
  Translate.cpp
  LINK StrutCIRLowering StrutCIRTransforms StrutLLVMLayout StrutPassReplacement
  PCH_FROM StrutCIR
  )
