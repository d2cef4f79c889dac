strut_add_tool(cir-fuzz
  cir-fuzz.cpp
  Mutator.cpp
  LINK StrutCIRTools StrutShared
  )
