strut_add_library(StrutIR
  ShaderInterface.cpp
  ShaderLayout.cpp
  StructuredIntrinsics.cpp
  StructuredIO.cpp
  StructuredVerifier.cpp
  PCH Precompiled.h
  )
