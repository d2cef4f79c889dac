strut_add_library(StrutCIRFrontend
  CIRAction.cpp
  Nesting.cpp
  Options.cpp
  Reporting.cpp
  Steps.cpp
  LINK StrutCIRGen StrutCIRLowering StrutCIRTransforms StrutCodeGen
       StrutHLSLParse
  )
