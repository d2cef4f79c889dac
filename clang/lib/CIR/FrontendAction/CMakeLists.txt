strut_add_library(StrutCIRFrontend
  CIRAction.cpp
  Nesting.cpp
  Options.cpp
  Reporting.cpp
  SharedSymbols.cpp
  Steps.cpp
  Threads.cpp
  Workers.cpp
  LINK StrutCIRGen StrutCIRLowering StrutCIRTransforms StrutCodeGen
       StrutCalls StrutHLSLParse StrutObject
  )
