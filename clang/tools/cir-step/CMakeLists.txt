strut_add_tool(cir-step
  cir-step.cpp
  LINK StrutCIRTools StrutShared
  )
# A pass plugin takes the dialect from the program that loads it.
set_target_properties(cir-step PROPERTIES ENABLE_EXPORTS ON)
