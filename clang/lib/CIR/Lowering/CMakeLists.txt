strut_add_library(StrutCIRLowering
  Aggregates.cpp
  AttributeEmitter.cpp
  ConstantEmitter.cpp
  ControlFlow.cpp
  Coroutines.cpp
  DebugLocations.cpp
  DebugNodes.cpp
  DebugTypeNodes.cpp
  EmitArithmetic.cpp
  EmitAtomics.cpp
  EmitBuiltins.cpp
  EmitCalls.cpp
  EmitCasts.cpp
  EmitMemory.cpp
  EmitUnwinding.cpp
  EmitVectors.cpp
  FlatControlFlow.cpp
  FunctionEmitter.cpp
  ModuleEmitter.cpp
  SymbolGraph.cpp
  TypeEmitter.cpp
  Units.cpp
  LINK StrutCIR
  PCH Precompiled.h
  )
