strut_add_library(StrutCIR
  CIROps.cpp
  RegisterOps.cpp
  AddressSpaces.cpp
  BitFields.cpp
  CIRAttrs.cpp
  CIRDialect.cpp
  CIRLayout.cpp
  CIRTypes.cpp
  CXXOps.cpp
  ControlFlowOps.cpp
  Folding.cpp
  Inlining.cpp
  LandingPadSyntax.cpp
  LargeStack.cpp
  MemoryOps.cpp
  ParseModule.cpp
  RecordAliases.cpp
  RecordType.cpp
  SymbolOps.cpp
  SymbolSyntax.cpp
  UpstreamSyntax.cpp
  ValueOps.cpp
  Version1.cpp
  LINK StrutABI
  DEPENDS CIRIncGen
  PCH ../../Precompiled.h
  )
