strut_add_tool(cir-opt
  cir-opt.cpp
  LINK StrutCIRTools StrutShared
  )
# A pass plugin takes the dialect from the program that loads it.
set_target_properties(cir-opt PROPERTIES ENABLE_EXPORTS ON)
