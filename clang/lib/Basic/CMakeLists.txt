strut_add_library(StrutShaderOptions
  ShaderOptions.cpp
  LINK StrutIR
  )
