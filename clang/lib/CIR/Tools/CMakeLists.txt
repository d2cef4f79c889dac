strut_add_library(StrutCIRTools
  CIRToLLVM.cpp
  DialectLacks.cpp
  ImportLLVM.cpp
  RemoveDeadValues.cpp
  ToolSupport.cpp
  Translate.cpp
  WideFloats.cpp
  LINK StrutCIRLowering StrutCIRTransforms StrutLLVMLayout StrutPassReplacement
  PCH_FROM StrutCIR
  )
