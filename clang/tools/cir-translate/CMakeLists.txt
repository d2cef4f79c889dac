strut_add_tool(cir-translate
  cir-translate.cpp
  LINK StrutCIRTools StrutShared
  )
