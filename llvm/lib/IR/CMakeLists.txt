strut_add_library(StrutIR
  StructuredIntrinsics.cpp
  StructuredIO.cpp
  StructuredVerifier.cpp
  PCH Precompiled.h
  )
