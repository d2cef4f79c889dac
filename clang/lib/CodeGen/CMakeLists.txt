strut_add_library(StrutCodeGen
  BackendDiagnostics.cpp
  BackendStep.cpp
  HLSLBuffers.cpp
  LogicalPointerAction.cpp
  LogicalPointerBackend.cpp
  LogicalPointerOptions.cpp
  LINK StrutLogicalSPIRV
  )
