strut_add_library(StrutCodeGen
  BackendDiagnostics.cpp
  BackendStep.cpp
  HLSLGuard.cpp
  HLSLInterface.cpp
  HLSLRepairs.cpp
  LogicalPointerAction.cpp
  LogicalPointerBackend.cpp
  LogicalPointerOptions.cpp
  LINK StrutLogicalSPIRV
  )
