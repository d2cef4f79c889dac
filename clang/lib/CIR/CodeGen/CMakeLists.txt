strut_add_library(StrutCIRGen
  Builder.cpp
  LINK StrutCIR
  PCH Precompiled.h
  )
