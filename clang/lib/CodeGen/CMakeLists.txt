strut_add_library(StrutCodeGen
  BackendDiagnostics.cpp
  BackendStep.cpp
  HLSLGuard.cpp
  HLSLInterface.cpp
  HLSLMatrices.cpp
  HLSLRepairs.cpp
  HLSLTruthValues.cpp
  LogicalPointerAction.cpp
  LogicalPointerBackend.cpp
  LogicalPointerOptions.cpp
  LINK StrutLogicalSPIRV StrutShaderOptions
  )
