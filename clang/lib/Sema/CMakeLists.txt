strut_add_library(StrutHLSLSema
  HLSLCalls.cpp
  HLSLConversions.cpp
  HLSLDeclarations.cpp
  HLSLHooks.cpp
  HLSLIntrinsics.cpp
  HLSLMembers.cpp
  HLSLOperators.cpp
  HLSLSignatures.cpp
  LINK StrutHLSLAST
  PCH Precompiled.h
  )

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS HLSLHooks.def)
file(STRINGS HLSLHooks.def hooks REGEX "^HOOK")
list(TRANSFORM hooks REPLACE "^[^\"]*\"(.*)\".*" "LINKER:--wrap=\\1")
target_link_options(StrutHLSLSema INTERFACE ${hooks})
