strut_add_library(StrutHLSLParse
  HLSLEffects.cpp
  HLSLLibrary.cpp
  HLSLTokenFilter.cpp
  ParseHLSL.cpp
  LINK StrutHLSLSema
  PCH_FROM StrutHLSLSema
  )
