strut_add_library(StrutCIRFrontend
  CIRAction.cpp
  Options.cpp
  Reporting.cpp
  LINK StrutCIRGen StrutCIRLowering StrutCIRTransforms StrutCodeGen
  )
