strut_add_library(StrutCodeGen
  BackendDiagnostics.cpp
  BackendStep.cpp
  )
