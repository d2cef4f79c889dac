strut_add_library(StrutHLSLAST
  HLSLAnnotations.cpp
  HLSLConstants.cpp
  HLSLTypes.cpp
  LINK StrutShaderOptions
  )
