strut_add_library(StrutCIRGen
  AtomicObject.cpp
  Builder.cpp
  BuiltinAtomics.cpp
  BuiltinControl.cpp
  BuiltinFloats.cpp
  BuiltinIntegers.cpp
  BuiltinMemory.cpp
  BuiltinTargets.cpp
  BuiltinVectors.cpp
  BuiltinX86.cpp
  BuiltinX86Masks.cpp
  BuiltinX86Shuffles.cpp
  Builtins.cpp
  InlineAsm.cpp
  ObjectSize.cpp
  LINK StrutCIR
  PCH Precompiled.h
  )
