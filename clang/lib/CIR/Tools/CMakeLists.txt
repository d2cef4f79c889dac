strut_add_library(StrutCIRTools
  CIRToLLVM.cpp
  CarriedLocations.cpp
  DialectLacks.cpp
  ImportLLVM.cpp
  RemoveDeadValues.cpp
  ToolSupport.cpp
  Translate.cpp
  UpstreamRules.cpp
  WideFloats.cpp
  LINK StrutCIRLowering StrutCIRTransforms StrutLLVMLayout StrutLLVMToCore
       StrutPassReplacement
  PCH_FROM StrutCIR
  )
