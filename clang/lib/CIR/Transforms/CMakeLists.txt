add_subdirectory(CallConv)

strut_add_library(StrutCIRTransforms
  ArrayLoops.cpp
  ComplexArithmetic.cpp
  Coroutines.cpp
  FlattenCFG.cpp
  InlineRegions.cpp
  InlineWrappers.cpp
  Itanium/ABIBuilder.cpp
  Itanium/CXXABILowering.cpp
  Itanium/LowerClasses.cpp
  Itanium/LowerExceptions.cpp
  Itanium/LowerMemberPointers.cpp
  LoweringPrepare.cpp
  Passes.cpp
  RepairDominance.cpp
  ScopeExits.cpp
  SharedCleanup.cpp
  Simplify.cpp
  SolveGotos.cpp
  Unwinding.cpp
  LINK StrutCIR StrutCIRCallConv
  DEPENDS CIRPassIncGen
  PCH_FROM StrutCIR
  )
